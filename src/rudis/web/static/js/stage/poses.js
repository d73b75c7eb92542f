// Where a fighter's joints are. He faces right, with the sand at y = 0 and his place at x = 0.

const READY = {
  hipX: -2, hipY: -54, lean: 7, nod: 0,
  frontX: 20, frontY: 0, backX: -26, backY: 0,
  handX: -2, handY: -64, blade: -14,
  shieldX: 29, shieldY: -72, tilt: 4,
  topple: 0, longer: 0,
};

const pose = (changes) => ({ ...READY, ...changes });

export const POSES = {
  ready: READY,
  wary: pose({ hipX: -7, hipY: -50, lean: 3, handX: -16, handY: -62, shieldX: 24, shieldY: -74 }),
  pressing: pose({ hipX: 5, lean: 13, frontX: 28, handX: 20, handY: -66, blade: -28, shieldX: 36 }),
  drawn: pose({ hipX: -8, lean: -2, handX: -30, handY: -72, blade: -4, shieldX: 24 }),
  raised: pose({ hipX: -3, lean: -3, handX: -36, handY: -110, blade: -42, shieldX: 27 }),

  blow: pose({
    hipX: 6, lean: 15, frontX: 26, backX: -34, handX: -18, handY: -66, blade: -35,
    shieldX: 40, shieldY: -80, tilt: -10,
  }),
  stab: pose({
    hipX: 8, hipY: -52, lean: 15, frontX: 32, backX: -30, handX: 55, handY: -80, blade: 2,
    shieldX: 24, shieldY: -66,
  }),
  lunge: pose({
    hipX: 36, hipY: -39, lean: 28, nod: -16, frontX: 66, backX: -12, handX: 93, handY: -76,
    blade: -3, shieldX: 52, shieldY: -52, tilt: 16,
  }),
  high: pose({
    hipX: 18, hipY: -50, lean: 17, frontX: 44, backX: -18, handX: 66, handY: -98, blade: -14,
    shieldX: 36, shieldY: -62,
  }),
  low: pose({
    hipX: 24, hipY: -37, lean: 36, nod: -14, frontX: 54, backX: -22, handX: 74, handY: -43,
    blade: 28, shieldX: 52, shieldY: -66, tilt: 22,
  }),
  engage: pose({
    hipX: 8, lean: 12, frontX: 34, backX: -24, handX: 50, handY: -82, blade: -48, shieldX: 26,
  }),

  parry: pose({ hipX: -4, lean: 0, handX: 32, handY: -78, blade: -68, shieldX: 12, shieldY: -64 }),
  block: pose({
    hipX: -4, hipY: -46, lean: 14, nod: 8, backX: -34, handX: -18, handY: -56,
    shieldX: 38, shieldY: -76, tilt: -8,
  }),
  evade: pose({
    hipX: -30, hipY: -50, lean: -20, nod: 10, frontX: 2, backX: -50, handX: -34, handY: -62,
    blade: -30, shieldX: -8, shieldY: -76, tilt: -12,
  }),
  exposed: pose({
    hipX: 6, hipY: -50, lean: 24, nod: 8, frontX: 28, handX: 22, handY: -42, blade: 52,
    shieldX: -6, shieldY: -56, tilt: 34,
  }),
  struck: pose({
    hipX: -10, hipY: -52, lean: -22, nod: -18, frontY: -7, backX: -30, handX: -44, handY: -66,
    blade: 40, shieldX: 6, shieldY: -66, tilt: 28,
  }),

  victor: pose({
    hipX: 0, hipY: -60, lean: -2, nod: -8, frontX: 14, backX: -14, handX: 30, handY: -118,
    blade: -62, shieldX: 23, shieldY: -60, tilt: 0,
  }),
  kneeling: pose({
    hipX: -6, hipY: -33, lean: 20, nod: 26, frontX: 22, backX: -42, backY: -2, handX: 4,
    handY: -31, blade: 40, shieldX: 40, shieldY: -31, tilt: -6,
  }),
  fallen: pose({
    hipX: -8, hipY: -11, lean: -84, nod: 10, frontX: 24, backX: 46, handX: -12, handY: -6,
    blade: 3, shieldX: -18, shieldY: -24, tilt: 76, topple: 1,
  }),
};
