// A joint's keyframes, `[seconds, degrees]` in rising time, and the curve through them.
// The easing is that of lami_bt/expression/clips.py.

const ease = (progress) => (1 - Math.cos(Math.PI * progress)) / 2;

export function angleAt(frames, seconds) {
  const next = frames.findIndex(([time]) => time > seconds);
  if (next <= 0) return frames.at(next)[1];
  const [[start, low], [end, high]] = [frames[next - 1], frames[next]];
  return low + (high - low) * ease((seconds - start) / (end - start));
}

/** In degrees per second. Half a cosine peaks at π/2 times its mean speed. */
export function peakSpeed(frames) {
  const speeds = frames.slice(1).map(([end, high], index) => {
    const [start, low] = frames[index];
    return ((Math.abs(high - low) / (end - start)) * Math.PI) / 2;
  });
  return Math.max(0, ...speeds);
}

export function lastSecond(keyframes) {
  return Math.max(0, ...Object.values(keyframes).map((frames) => frames.at(-1)[0]));
}
