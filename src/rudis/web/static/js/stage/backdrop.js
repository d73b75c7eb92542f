// The amphitheatre behind the fighters. It repeats, so that it can slide by without end.

import { svg } from "../dom.js";

export const BAY = 60;
export const FLOOR = 192;
export const WIDTH = 420, HEIGHT = 228;
const BAYS = WIDTH / BAY + 2;

const each = (number, draw) => Array.from({ length: number }, (_, n) => draw(n)).join("");
const path = (kind, d) => svg("path", { class: kind, d });
const band = (kind, y, height) => svg("rect", { class: kind, x: 0, y, width: BAYS * BAY, height });
const everyBay = (kind, draw) => path(kind, each(BAYS, (bay) => draw(bay * BAY)));

// Onlookers of a few heights, in the same sequence in every bay.
const crowd = (kind, y, shift) =>
  everyBay(kind, (x) =>
    each(6, (n) => {
      const top = y - [0, 1.5, 0.4, 2, 0, 1][(n + shift) % 6];
      const at = x + n * 10 + shift;
      return `M${at} ${top - 12}a2.6 2.6 0 1 0 .01 0ZM${at - 4.4} ${y + 2}V${top - 3}q0-3.6 4.4-3.6t4.4 3.6V${y + 2}Z`;
    }),
  );

export function backdrop() {
  return svg(
    "svg",
    { class: "backdrop", viewBox: `0 0 ${BAYS * BAY} ${HEIGHT}` },
    band("stone", 0, 160),
    everyBay("sky", (x) => `M${x + 13} 46V26a17 17 0 0 1 34 0v20Z`),
    everyBay("carving", (x) => `M${x + 9} 26a21 21 0 0 1 42 0M${x - 3} 4v42M${x + 3} 4v42M${x + 6} 26h7M${x + 47} 26h7`),
    everyBay("stars", (x) => `M${x + 22} 20h.1M${x + 38} 33h.1`),
    band("ledge", 0, 4),
    band("tier", 46, 40),
    crowd("far", 62, 0),
    crowd("middle", 72, 5),
    crowd("near", 83, 2),
    band("ledge", 82, 5),
    everyBay("carving", (x) => each(4, (n) => `M${x + n * 15} 100h11v-9h-7v5h3M${x + n * 15 + 11} 100h4`)),
    everyBay("joints", (x) => `M${x} 104h60M${x} 122h60M${x} 140h60M${x + 15} 104v18M${x + 45} 122v18M${x + 15} 140v18`),
    band("ledge", 156, 4),
    band("sand", 160, 70),
    everyBay("raked", (x) => `M${x + 4} 168h14M${x + 34} 175h9M${x + 16} 184h18M${x + 44} 222h12`),
  );
}
