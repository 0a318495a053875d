export const Colour = {
  night: '#0b1020',
  panel: 'rgba(13, 17, 44, 0.88)',
  line: 'rgba(160, 175, 255, 0.26)',
  text: '#e8edff',
  muted: '#9aa6d2',
  outline: '#4de3c1',
  box: '#ffc857',
  hit: '#ff5d7a',
  shot: '#8ff3ff',
};
