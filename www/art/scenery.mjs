// What is drawn but never hit: the sky, a planet, the engine's flame and a flash.
import { picture } from './facets.mjs';

/** @type {(id: string, colour: string, opacity: number) => string} */
const haze = (id, colour, opacity) => `<radialGradient id="${id}">
  <stop stop-color="${colour}" stop-opacity="${opacity}"/>
  <stop offset=".5" stop-color="${colour}" stop-opacity="${opacity * 0.36}"/>
  <stop offset="1" stop-color="${colour}" stop-opacity="0"/></radialGradient>`;

export const scenery = {
  // Small, because it is all soft: the game stretches it over the screen.
  sky: picture(
    250,
    444,
    `<linearGradient id="night" x2="0" y2="1"><stop stop-color="#080b24"/>
      <stop offset=".55" stop-color="#141448"/><stop offset="1" stop-color="#26154f"/></linearGradient>
    ${haze('rose', '#d0409a', 0.42)}${haze('teal', '#1c8fd0', 0.42)}${haze('violet', '#6a45e8', 0.4)}
    <filter id="wisps"><feTurbulence type="fractalNoise" baseFrequency=".014" numOctaves="4" seed="7"/>
      <feDisplacementMap in="SourceGraphic" scale="130" xChannelSelector="R" yChannelSelector="G"/>
      <feGaussianBlur stdDeviation="2"/></filter>
    <rect x="-125" y="-222" width="250" height="444" fill="url(#night)"/>
    <g filter="url(#wisps)"><ellipse cx="-105" cy="150" rx="170" ry="150" fill="url(#rose)"/>
      <ellipse cx="110" cy="-70" rx="160" ry="160" fill="url(#teal)"/>
      <ellipse cx="10" cy="50" rx="170" ry="120" fill="url(#violet)"/></g>`,
  ),
  planet: picture(
    560,
    400,
    `<linearGradient id="day" x2=".9" y2=".9"><stop stop-color="#5f6fd0"/>
      <stop offset=".45" stop-color="#2f2c80"/><stop offset="1" stop-color="#12123a"/></linearGradient>
    <clipPath id="globe"><circle r="150"/></clipPath>
    <g transform="rotate(-20)" fill="none">
      <path d="M-250 0A250 56 0 0 1 250 0" stroke="#8f86e8" stroke-opacity=".2" stroke-width="20"/>
      <circle r="150" fill="url(#day)"/>
      <g clip-path="url(#globe)" stroke="#b9b0ff" stroke-opacity=".09">
        <path d="M-160-104Q0-60 160-104" stroke-width="18"/><path d="M-160-52Q0 0 160-52" stroke-width="30"/>
        <path d="M-160 72Q0 124 160 72" stroke-width="14"/></g>
      <path d="M-250 0A250 56 0 0 0 250 0" stroke="#8f86e8" stroke-opacity=".3" stroke-width="20"/>
    </g>`,
  ),
  flame: picture(
    96,
    192,
    `${haze('halo', '#38c8ff', 0.8)}<linearGradient id="jet" x2="0" y2="1"><stop stop-color="#fff"/>
      <stop offset=".3" stop-color="#6feaff"/><stop offset="1" stop-color="#5560ff" stop-opacity="0"/>
    </linearGradient><ellipse cy="-26" rx="48" ry="70" fill="url(#halo)"/>
    <path d="M-12-72H12L16-44 0 94-16-44Z" fill="url(#jet)"/>`,
  ),
  flash: picture(
    192,
    192,
    `${haze('halo', '#ff9d4d', 0.9)}${haze('core', '#ffffff', 1)}
    <circle r="96" fill="url(#halo)"/><circle r="54" fill="url(#core)"/>
    <path d="M0-84 7-7 84 0 7 7 0 84-7 7-84 0-7-7Z" fill="#fff6d8" opacity=".85"/>`,
  ),
};
