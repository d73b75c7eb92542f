// The bout as this page knows it, put together from the server's events.

import { names } from "../status.js";

export class Bout {
  steps = [];

  constructor(id, token) {
    this.id = id;
    this.token = token;
    this.path = `/bouts/${id}`;
  }

  take({ scene, ...state }) {
    const { from, steps, end, menu, outlook, ...fixed } = scene;
    Object.assign(this, fixed, { state, end, menu, outlook, names: names(state) });
    this.steps = [...this.steps.slice(0, from), ...steps];
    this.deadline = state.seconds_left === null ? null : Date.now() + 1000 * state.seconds_left;
  }

  positionAt(steps) {
    return steps ? this.steps[steps - 1].after : this.start;
  }

  isEnd(steps) {
    return this.state.finished && steps === this.steps.length;
  }

  /** The pose in which a fighter ends the bout, if this is its end and it was not drawn. */
  fate(steps, seat) {
    const { winner, fighters } = this.state;
    if (!this.isEnd(steps) || winner === null) return null;
    return winner === fighters[seat] ? "victor" : "kneeling";
  }
}
