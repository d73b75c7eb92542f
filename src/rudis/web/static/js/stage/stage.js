// The sand, with two figures on it and a camera that keeps both in view.

import { html, put, svg } from "../dom.js";
import { BAY, FLOOR, HEIGHT, WIDTH, backdrop } from "./backdrop.js";
import { Figure } from "./figure.js";

const MARGIN = 140, CLOSEST = 1.12;

const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const still = () => calm.matches || document.hidden;

const smooth = (t) => t * t * (3 - 2 * t);
export const sharp = (t) => 1 - (1 - t) ** 4;

export class Stage {
  #takes = 0;

  constructor(arms = [{}, {}]) {
    this.figures = arms.map((each, seat) => new Figure(seat, each));
    this.behind = backdrop();
    this.floor = svg("g", { class: "floor" });
    this.effects = svg("g", { class: "effects" });
    this.world = svg("g", {}, this.floor, this.figures.map((f) => f.element), this.effects);
    // The backdrop is a layer of its own, so that a phone need not repaint the crowd at each frame.
    const front = svg("svg", { class: "front", viewBox: `0 0 ${WIDTH} ${HEIGHT}` }, this.world);
    this.element = html("div", { class: "stage", role: "img" }, this.behind, front);
  }

  describe(words) {
    this.element.setAttribute("aria-label", words);
  }

  /** Put the figures somewhere at once. Whatever was playing stops. */
  cut(states) {
    this.#takes++;
    put(this.effects);
    states.forEach((state, seat) => Object.assign(this.figures[seat].state, state, { stride: 0 }));
    this.draw();
  }

  /** Play moves one after another, until the next cut. Tells whether they all were played. */
  async play(...moves) {
    const take = this.#takes;
    for (const move of moves.filter(Boolean)) {
      if (take !== this.#takes) return false;
      if (typeof move === "function") move();
      else await this.#tween(take, move);
    }
    return take === this.#takes;
  }

  async #tween(take, { to = [], ms, ease = smooth }) {
    const from = this.figures.map((figure) => ({ ...figure.state }));
    const begun = performance.now();
    for (let part = 0; part < 1; ) {
      if (!still()) await nextFrame();
      if (take !== this.#takes) return;
      part = still() ? 1 : Math.min(1, (performance.now() - begun) / ms);
      to.forEach((target, seat) => {
        for (const [key, value] of Object.entries(target)) {
          this.figures[seat].state[key] = from[seat][key] + (value - from[seat][key]) * ease(part);
        }
      });
      this.draw();
    }
  }

  draw() {
    const [first, second] = this.figures.map((figure) => figure.state.x);
    const middle = (first + second) / 2;
    const zoom = Math.min(CLOSEST, WIDTH / (Math.abs(first - second) + MARGIN));
    this.world.setAttribute("transform", `translate(${WIDTH / 2} ${FLOOR}) scale(${zoom}) translate(${-middle} 0)`);
    const slid = ((-middle / 2) % BAY) - BAY;
    this.behind.style.transform = `translateX(${(100 * slid) / (WIDTH + 2 * BAY)}%)`;
    for (const figure of this.figures) figure.draw();
  }

  /** A burst where a blow lands: of `sparks` or of `blood`. */
  burst(kind, x, y) {
    const rays = Array.from({ length: 9 }, (_, n) =>
      svg("path", { d: `M5 0l${n % 2 ? 9 : 15}-2v4Z`, transform: `rotate(${n * 40 + 12})` }),
    );
    this.#effect(x, y, svg("g", { class: `burst ${kind}` }, rays));
  }

  /** A word that rises over a fighter. */
  cry(seat, words, kind = "") {
    const { x, facing } = this.figures[seat].state;
    this.#effect(x - 16 * facing, -128, svg("text", { class: `cry ${kind}` }, words));
  }

  #effect(x, y, shape) {
    if (!still()) this.effects.append(svg("g", { transform: `translate(${x} ${y})` }, shape));
  }
}

// A tab that is hidden midway gets no more frames, and its bout must still go on.
const nextFrame = () =>
  new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, 100);
  });
