// The short sounds and vibrations of play.

/** The picture goes first. */
const SOUND_DELAY_MS = 50;

/** Each cue's notes in hertz, and its vibration in milliseconds. */
const CUES = {
  merge: { notes: [440, 660], buzz: 12 },
  undo: { notes: [440, 330], buzz: 0 },
  hint: { notes: [880, 1175], buzz: 0 },
  refuse: { notes: [196, 165], buzz: 60 },
  tick: { notes: [392], buzz: 0 },
  deal: { notes: [784], buzz: 30 },
  win: { notes: [523, 659, 784, 1047], buzz: 90 },
  podium: { notes: [392, 523, 659, 784, 659, 784, 1047], buzz: 150 },
};
const NOTE_SECONDS = 0.08;
const READING_MS = 600;

let wantsSound = () => false;

export function playCuesWhen(condition: () => boolean) {
  wantsSound = condition;
}

let audio: AudioContext | undefined;
let touched = false;
function onGesture() {
  touched = true;
  // Safari starts sound only from within a gesture.
  if (audio && audio.state !== "running") audio.resume();
}
for (const gesture of ["click", "keydown", "touchend"]) addEventListener(gesture, onGesture, true);

type Cue = keyof typeof CUES;

let diverted: ((name: Cue, notes: number[]) => void) | null = null;

/** The big screen plays the page's cues itself, at its own volume. */
export function divertCues(to: typeof diverted) {
  diverted = to;
}

/** A big screen in another window says here, again and again, that it is making the noise. */
export const wallChannel = window.BroadcastChannel ? new BroadcastChannel("race24.noise") : null;
export const WALL_BEAT_MS = 1000;
const ROOM_CUES = ["tick", "deal", "win", "podium"];
let wallHeardUntil = 0;
wallChannel?.addEventListener("message", () => {
  wallHeardUntil = performance.now() + 2.5 * WALL_BEAT_MS;
});
export const wallIsHeard = () => performance.now() < wallHeardUntil;

export function cue(name: Cue) {
  if (diverted) return diverted(name, CUES[name].notes);
  if (!wantsSound() || (wallIsHeard() && ROOM_CUES.includes(name))) return;
  // Browsers refuse sound and vibration until the page has been touched.
  if (touched) setTimeout(play, SOUND_DELAY_MS, CUES[name]);
  else setTimeout(openAudio, READING_MS);
}

/** This is slow, so it is best done while a player reads the first hand. */
function openAudio() {
  if (window.AudioContext) audio ??= new AudioContext();
}

function play({ notes, buzz }: { notes: number[]; buzz: number }) {
  if (buzz) navigator.vibrate?.(buzz);
  openAudio();
  if (!audio) return;
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + NOTE_SECONDS * 2.5;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.16, start);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
