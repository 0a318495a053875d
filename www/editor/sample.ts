// A picture to try the editor on: a key, which has a hole and notches.

const SIDE = 128;

const BOW = 'M6 64a28 28 0 1 0 56 0a28 28 0 1 0-56 0M20 64a12 12 0 1 1 24 0a12 12 0 1 1-24 0';
const BLADE = 'M56 56h60l7 8-7 8h-2v20h-11v-11h-8v15h-12v-24h-27z';
const COLLAR = 'M59 52a3 3 0 0 1 3-3h4a3 3 0 0 1 3 3v24a3 3 0 0 1-3 3h-4a3 3 0 0 1-3-3z';
const GLINTS = 'M14 56a21 21 0 0 1 17-13M75 61h37';

export async function samplePicture(): Promise<File> {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  const context = canvas.getContext('2d')!;
  context.translate(SIDE / 2, SIDE / 2);
  context.rotate(-Math.PI / 4);
  context.scale(1.12, 1.12);
  context.translate(-SIDE / 2, -SIDE / 2);
  const gold = context.createLinearGradient(0, 36, 0, 96);
  gold.addColorStop(0, '#ffe08a');
  gold.addColorStop(1, '#e08a1e');
  Object.assign(context, { fillStyle: gold, strokeStyle: '#8a4b12', lineWidth: 2, lineCap: 'round' });
  for (const piece of [BLADE, BOW, COLLAR]) {
    context.fill(new Path2D(piece));
    context.stroke(new Path2D(piece));
  }
  context.strokeStyle = '#fff6d6';
  context.stroke(new Path2D(GLINTS));
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  return new File([png!], 'key.png', { type: 'image/png' });
}
