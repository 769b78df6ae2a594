// The room as this page knows it: a pure function of the messages that its socket was sent.
// Whatever else a message causes is in effects.js.

/** @type {Mine} */
export const FRESH = { hints_used: 0, accepted: false, sat_out: false, ready: false, ways: 0 };
/** @type {Crowd} */
const NOBODY = {
  round: 0,
  present: 0,
  players: [],
  done: 0,
  racing: 0,
  ready: 0,
  rivals: [],
  field: [],
  top_table: [],
  final: false,
};

/**
 * @param {Room | null} room Null until the first `welcome`.
 * @param {Incoming} message
 * @param {number} now When the message came, in milliseconds on any steady clock.
 * @returns {Room | null} The same object, if the message changes nothing.
 */
export function reduce(room, message, now) {
  if (message.type === "welcome") return enter(room, message, now);
  const reducer = /** @type {Reducer<Incoming> | undefined} */ (REDUCERS[message.type]);
  return room && reducer ? reducer(room, message, now) : room;
}

const LAST_ROUND_OF_MATCHES = 1e9;

/** Whether a message is about a set's hands, which are no part of the room. @param {Incoming} message */
export const isOfSet = (message) =>
  message.type === "recap"
    ? !message.match
    : "round" in message && message.round > LAST_ROUND_OF_MATCHES;

/**
 * @param {Room | null} before @param {Welcome} welcome @param {number} now
 * @returns {Room}
 */
function enter(before, welcome, now) {
  const { room: code, you, token, host, projector, me, result, finished, sets } = welcome;
  const sameRound = before?.round === welcome.state.round;
  return {
    ...stateFields(welcome.state, now),
    ...{ code, you, token, host, projector, me, result, finished, sets },
    ...{ finishedStamp: now, resultStamp: now, leadStamp: now },
    lanes: null,
    lead: null,
    track: null,
    stage: welcome.stage ?? null,
    awards: null,
    series: before?.series ?? null,
    dayTable: before?.dayTable ?? null,
    mine: { ...FRESH, ...welcome.mine },
    deal: sameRound && !(welcome.state.traits.own_pace && result) ? before.deal : null,
    ways: sameRound ? before.ways : null,
    recap: null,
    everybody: before?.everybody ?? null,
    reissued: before?.reissued ?? null,
    crowd: before?.crowd ?? NOBODY,
    seats: before?.seats ?? [],
    bans: before?.bans ?? 0,
    hiddenTeams: before?.hiddenTeams ?? [],
  };
}

/** @param {RoomState & {type?: string}} message @param {number} now */
const stateFields = ({ type: _, ...fields }, now) => ({
  teams: [],
  queue: [],
  rematch: [],
  outage: false,
  is_class: false,
  next_game_in_ms: null,
  ...fields,
  phaseStamp: now,
  stateStamp: now,
});

/**
 * Whichever message first names a new round begins it.
 * @param {Room} room @param {number} round
 * @returns {Room}
 */
function inRound(room, round) {
  if (room.round === round) return room;
  // In a class the next `crowd` may be seconds away.
  const crowd = { ...room.crowd, round, done: 0, racing: room.crowd.present, ready: 0, rivals: [] };
  return {
    ...room,
    round,
    mine: FRESH,
    lead: null,
    track: room.track?.round === round ? room.track : null,
    crowd: room.traits.own_pace ? room.crowd : crowd,
  };
}

/**
 * A `state` is the same for all, so it knows nothing of a runner's own hand.
 * @param {Room} room @param {RoomState} message @param {number} now
 * @returns {Room}
 */
function inRun(room, message, now) {
  const { round, number, result, resultStamp } = room;
  const wait = result?.next_in_ms && remaining(room, result.next_in_ms, now, resultStamp);
  return {
    ...room,
    ...stateFields(message, now),
    ...{ round, number },
    hints_in_ms: room.hints_in_ms.map((ms) => remaining(room, ms, now)),
    result: result && { ...result, next_in_ms: wait ?? null },
    resultStamp: now,
  };
}

/** @param {Room} room @param {number} round @param {Partial<Mine>} change @returns {Room} */
const withMine = (room, round, change) =>
  room.round === round ? { ...room, mine: { ...room.mine, ...change } } : room;

/**
 * The `ref` to send with `ready`. Its `done` is the only word that a seat is ready.
 * @param {number} round
 */
export const readyRef = (round) => `ready ${round}`;

/**
 * @template Message
 * @typedef {(room: Room, message: Message, now: number) => Room} Reducer
 */

/** @type {{[T in keyof Messages]?: Reducer<Messages[T]>}} */
const REDUCERS = {
  state(room, message, now) {
    if (message.traits.own_pace && message.match === room.match) return inRun(room, message, now);
    const next = { ...inRound(room, message.round), ...stateFields(message, now) };
    if (next.match === room.match) return next;
    const me = room.me && { ...room.me, score: 0 };
    return {
      ...next,
      me,
      result: null,
      finished: null,
      recap: null,
      awards: null,
      everybody: null,
      lanes: null,
      deal: null,
    };
  },

  deal(room, deal, now) {
    const { round, number, last, ends_in_ms, hints_in_ms } = deal;
    return {
      ...inRound(room, round),
      ...{ number, last, deal, ends_in_ms, hints_in_ms },
      phase: "round",
      phaseStamp: now,
      ways: room.deal?.round === round ? room.ways : null,
    };
  },

  result(room, result, now) {
    const { round, number, last, you } = result;
    const me = room.me && you ? { ...room.me, score: you.score } : room.me;
    if (room.traits.own_pace) {
      return {
        ...room,
        round,
        number,
        me,
        result,
        resultStamp: now,
        deal: null,
        hints_in_ms: [],
        mine: FRESH,
      };
    }
    return {
      ...inRound(room, round),
      ...{ number, last, result },
      phase: "reveal",
      phaseStamp: now,
      ends_in_ms: result.next_in_ms,
      hints_in_ms: [],
      crowd: { ...room.crowd, round: 0, done: 0, racing: 0, rivals: [] },
      ways: null,
      lead: null,
      me,
    };
  },

  finished: (room, finished, now) => ({
    ...room,
    ...{ finished, finishedStamp: now },
    phase: "finished",
    last: false,
    mine: { ...room.mine, ready: false },
    me: room.me && { ...room.me, handicap: null },
    lanes: null,
    teams: [],
    paused: false,
    outage: false,
    ends_in_ms: null,
    hints_in_ms: [],
    match_ends_in_ms: null,
  }),

  revised: (room, { result, finished }, now) => ({
    ...room,
    result,
    finished,
    finishedStamp: now,
    resultStamp: now,
  }),

  verdict: (room, { round, status }) =>
    status === "accepted" && !isBetweenHands(room)
      ? withMine(room, round, { accepted: true })
      : room,

  hint: (room, { round, hints_used }) => withMine(room, round, { hints_used }),

  sat_out: (room, { round }) =>
    room.phase === "round" && !isBetweenHands(room)
      ? withMine(room, round, { sat_out: true })
      : room,

  way: (room, { round, found }) => withMine(room, round, { ways: found }),
  lead: (room, lead, now) => (lead.round === room.round ? { ...room, lead, leadStamp: now } : room),
  track: (room, track) => ({ ...room, track }),
  staged: (room, { stage }) => ({ ...room, stage }),
  series: (room, series) => ({ ...room, series }),
  day_table: (room, dayTable) => ({ ...room, dayTable }),
  awards: (room, awards) => ({ ...room, awards }),
  lanes: (room, lanes) => ({ ...room, lanes }),

  done: (room, { ref }) =>
    room.phase === "reveal" && ref === readyRef(room.round)
      ? withMine(room, room.round, { ready: true })
      : room,

  // In an open round it is just a count, for the status line.
  ways: (room, ways) =>
    room.round === ways.round && room.phase !== "round" ? { ...room, ways } : room,

  crowd: (room, crowd) => ({ ...room, crowd }),
  sets: (room, { sets }) => ({ ...room, sets }),
  me: (room, me) => ({ ...room, me }),
  everybody: (room, everybody) => ({ ...room, everybody }),
  reissued: (room, reissued) => ({ ...room, reissued }),
  recap: (room, recap) => ({ ...room, recap }),
  seats: (room, { seats, bans, hidden_teams: teams }) => ({
    ...room,
    seats,
    bans: bans ?? 0,
    hiddenTeams: teams ?? [],
  }),
};

// What follows from a room, at a given time.

/** @param {Room} room */
export const isRunning = ({ phase }) => phase !== "lobby" && phase !== "finished";

/** @param {Room} room */
export const isPupil = ({ is_class: isClass, you, host }) => Boolean(isClass && you && !host);

/**
 * The result that the room is looking at. In a run there is none, and a solution may be held back.
 * @param {Room} room
 */
export const revealed = ({ phase, result }) =>
  phase === "reveal" ? /** @type {Revealed | null} */ (result) : null;

/** In a run: whether this page has no hand, though the race is on. @param {Room} room */
export const isBetweenHands = ({ traits, phase, deal }) =>
  traits.own_pace && phase === "round" && !deal;

/** Whether hands differ in what they are worth. @param {Room} room */
export const hasStars = ({ traits, settings }) =>
  traits.own_pace && settings.levelled && !settings.handicap;

/**
 * What is left of one of the room's durations. They stand still in a pause.
 * @param {Room} room @param {number} ms @param {number} now
 * @param {number} [stamp] When `ms` was received.
 */
export const remaining = (room, ms, now, stamp = room.phaseStamp) =>
  Math.max(0, room.paused ? ms : ms - (now - stamp));

/**
 * Under the handicap, how long this player has left to beat the leader.
 * @param {Room} room @param {number} now @returns {number | null} Null while nobody leads.
 */
export function timeToBeat(room, now) {
  const { lead, me, leadStamp } = room;
  if (!lead || !me) return null;
  const left = lead.corrected_ms * (me.handicap ?? 1) - lead.elapsed_ms;
  return Math.min(
    remaining(room, left, now, leadStamp),
    remaining(room, room.ends_in_ms ?? 0, now),
  );
}

/** @param {Room} room @param {number} now @returns {HintSupply} */
export function hintsOf(room, now) {
  const waits = (room.hints_in_ms ?? []).map((ms) => remaining(room, ms, now));
  const unused = waits.slice(room.mine.hints_used);
  return { left: unused.filter((ms) => !ms).length, nextInMs: unused.find(Boolean) ?? null };
}

/**
 * Whether a player may stand in for an absent host.
 * @param {Room} room @param {"start" | "next"} type @param {number} now
 */
export function mayActForHost({ stand_in: standIn, you, stateStamp }, type, now) {
  const wait = type === "start" ? standIn?.start_in_ms : standIn?.in_ms;
  return Boolean(you) && typeof wait === "number" && now - stateStamp >= wait;
}
