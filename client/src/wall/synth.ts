// The big screen's sounds, made from oscillators and noise.

let rig: { audio: AudioContext; out: GainNode; hiss: AudioBuffer } | undefined;

/** Browsers keep it suspended until the page has been clicked. */
export function openSpeakers(): AudioContext | undefined {
  if (rig || !window.AudioContext) return rig?.audio;
  const audio = new AudioContext();
  const out = new GainNode(audio);
  // Chords and drums together would clip.
  out.connect(new DynamicsCompressorNode(audio)).connect(audio.destination);
  const hiss = new AudioBuffer({ length: audio.sampleRate, sampleRate: audio.sampleRate });
  hiss.getChannelData(0).set(Array.from({ length: hiss.length }, () => Math.random() * 2 - 1));
  rig = { audio, out, hiss };
  return audio;
}

/** @param share From 0 to 1, as the ear hears it. */
export function setLoudness(share: number) {
  if (rig) rig.out.gain.value = share ** 2;
}

/**
 * A suspended context would keep its sounds, and play them all at the first click.
 * @param length Both in seconds.
 */
function strike(
  make: (audio: AudioContext, hiss: AudioBuffer) => [AudioScheduledSourceNode, BiquadFilterOptions],
  delay: number,
  length: number,
  level: number,
) {
  if (rig?.audio.state !== "running" || !rig.out.gain.value) return;
  const { audio, out, hiss } = rig;
  const [[source, filter], start] = [make(audio, hiss), audio.currentTime + delay];
  const shape = new GainNode(audio, { gain: 0 });
  shape.gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + 0.008);
  shape.gain.exponentialRampToValueAtTime(level / 3, start + length * 0.6);
  shape.gain.exponentialRampToValueAtTime(0.001, start + length);
  source.connect(new BiquadFilterNode(audio, filter)).connect(shape).connect(out);
  source.start(start);
  source.stop(start + length);
  return source;
}

const tone = (
  frequency: number,
  delay: number,
  length: number,
  level = 0.35,
  type: OscillatorType = "triangle",
) =>
  strike(
    (audio) => [new OscillatorNode(audio, { type, frequency }), { frequency: 3200 }],
    ...[delay, length, level],
  );

const rattle = (frequency: number, delay: number, length: number, level: number) =>
  strike(
    (audio, buffer) => [
      new AudioBufferSourceNode(audio, { buffer, loop: true }),
      { type: "bandpass", frequency, Q: 0.6 },
    ],
    ...[delay, length, level],
  );

/** @param semitones Above middle C. */
const pitch = (semitones: number) => 261.63 * 2 ** (semitones / 12);

/** @param notes In hertz. */
export function playNotes(notes: number[]) {
  for (const [index, note] of notes.entries()) tone(note, index * 0.08, 0.2);
}

const PENTATONIC = [0, 2, 4, 7, 9];
const [OWN_NOTES, TOP_NOTE, MOST_AT_ONCE] = [6, 14, 3];

/** The first few solves each go a note up, and then it takes ever more of them. */
export function playSolves(before: number, count: number) {
  const first = Math.max(before + 1, count - MOST_AT_ONCE + 1);
  for (let n = first; n <= count; n++) {
    const slowed = OWN_NOTES + Math.floor(1.6 * Math.log2(n / OWN_NOTES));
    const note = Math.min(TOP_NOTE, n > OWN_NOTES ? slowed : n);
    const semitones = 12 * Math.floor(note / 5) + PENTATONIC[note % 5];
    const [delay, level] = [(n - first) * 0.11, n > OWN_NOTES ? 0.2 : 0.4];
    tone(pitch(semitones), delay, 0.15, level);
    tone(pitch(semitones + 7), delay + 0.06, 0.35, level, "sine");
  }
}

/**
 * One second of the build, which gets higher, louder and faster.
 * @param left From 10 to 1.
 */
export function playHurry(left: number) {
  const beats = left > 6 ? 1 : left > 3 ? 2 : 4;
  for (let beat = 0; beat < beats; beat++) {
    tone(pitch(-5 - left), beat / beats, 0.16, 0.36 - left * 0.02, "square");
    rattle(5000, beat / beats, 0.04, 0.15);
  }
}

const STROKE_SECONDS = 0.055;

/**
 * @param length In seconds.
 * @returns Cuts it short.
 */
export function playRoll(length: number): () => void {
  const count = Math.floor(length / STROKE_SECONDS);
  const strokes = Array.from({ length: count }, (_, n) =>
    rattle(n % 2 ? 1500 : 1100, n * STROKE_SECONDS, 0.09, 0.12 + (0.45 * n) / count),
  );
  return () => {
    for (const stroke of strokes) stroke?.stop();
  };
}

export function playCrash() {
  tone(82, 0, 0.35, 0.7);
  rattle(7000, 0, 1.1, 0.35);
}

/** Each chord's start and length in seconds, and its notes. */
const FANFARE: [number, number, number[]][] = [
  [0, 0.14, [4, 7]],
  [0.15, 0.14, [4, 7]],
  [0.3, 0.14, [4, 7]],
  [0.45, 0.45, [0, 7, 12]],
  [0.9, 0.3, [-4, 8, 12]],
  [1.2, 0.3, [-2, 10, 14]],
  [1.5, 1.6, [-12, 0, 7, 12, 16]],
];

export function playFanfare() {
  playCrash();
  for (const [delay, length, notes] of FANFARE) {
    for (const note of notes) tone(pitch(note), delay, length, 0.2, "sawtooth");
  }
}
