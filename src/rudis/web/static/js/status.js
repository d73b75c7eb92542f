// How a bout stands, in a few words, for the fighter in `state.seat` or for an onlooker.

export function status(state) {
  const { fighters, seat, waiting_for: waiting } = state;
  if (state.finished) {
    if (state.open_seat) return { kind: "over", words: "Withdrawn" };
    if (state.winner === null) return { kind: "over", words: "Drawn" };
    if (state.winner === fighters[seat]) return { kind: "won", words: "You win" };
    return { kind: "over", words: `${state.winner} wins` };
  }
  if (state.open_seat) return { kind: "waiting", words: "Waiting for an opponent" };
  if (waiting.includes(fighters[seat])) return { kind: "due", words: "Your turn" };
  return { kind: "waiting", words: `Waiting for ${waiting.join(" and ")}` };
}

/** The fighters' names, with none for a seat that is still open. */
export const names = (state) =>
  state.fighters.map((name, seat) => (state.open_seat && seat === state.absent ? "…" : name));

/** What the list of this browser's bouts keeps. */
export const listing = (state) => ({
  game: state.game,
  names: names(state),
  status: status(state),
  finished: state.finished,
});
