/** Sounds, made from plain tones so that there is nothing to download. */

const LOUDNESS = 0.13;

/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound only after a tap or a key, so call this on one. */
export async function wakeSpeaker() {
  if (!("AudioContext" in window)) return;
  audio ??= new AudioContext();
  await audio.resume().catch(() => {});
}

/**
 * @param {number[][]} notes Each is [start in seconds, length, pitch in hertz, the pitch that it
 *   slides to].
 */
export function playTune(notes) {
  if (audio?.state !== "running") return;
  const now = audio.currentTime;
  for (const [delay, length, pitch, slideTo = pitch] of notes) {
    const [start, end] = [now + delay, now + delay + length];
    const tone = new OscillatorNode(audio, { type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    const { gain } = volume;
    tone.connect(volume).connect(audio.destination);
    tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(slideTo, end);
    gain.setValueAtTime(0, start).linearRampToValueAtTime(LOUDNESS, start + 0.008);
    gain.exponentialRampToValueAtTime(0.001, end);
    tone.start(start);
    tone.stop(end);
  }
}
