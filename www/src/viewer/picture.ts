// What the viewer can draw, as plain data. The steps describe pictures; only the viewer knows three.js.

export type Vec3 = [number, number, number];

/** Takes a layer's own coordinates to the file's: `center + scale * position`. */
export interface Placement {
  center: Vec3;
  scale: number;
}

interface Drawn {
  placement: Placement;
  positions: Vec3[] | Float32Array;
  /** One CSS colour for all, or one for each position. */
  color: string | string[];
  opacity?: number;
  /** Shows through whatever is in front of it. */
  onTop?: boolean;
}

export type Layer =
  | (Drawn & { kind: 'dots'; size: number })
  /** Every two positions make a segment. */
  | (Drawn & { kind: 'lines'; size: number })
  /** Every three indices, or without them every three positions, make a triangle. */
  | (Drawn & { kind: 'faces'; indices?: Uint32Array });

/** A label pinned to a position in the file's coordinates. */
export interface Tag {
  at: Vec3;
  text: string;
  color: string;
  onClick?: () => void;
}

/** Positions that answer the pointer, by their index. */
export interface Targets {
  positions: Vec3[];
  onClick?: (index: number) => void;
  onHover?: (index: number | null) => void;
}

export interface Picture {
  layers: Layer[];
  tags?: Tag[];
  targets?: Targets[];
}

/** The box to frame, in the file's coordinates. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export const UP_AXES = { z: [0, 0, 1], y: [0, 1, 0], x: [1, 0, 0], '-y': [0, -1, 0] } satisfies Record<
  string,
  Vec3
>;
export type UpAxis = keyof typeof UP_AXES;

/** `from + amount * direction`. */
export const along = ([x, y, z]: Vec3, [dx, dy, dz]: Vec3, amount: number): Vec3 => [
  x + amount * dx,
  y + amount * dy,
  z + amount * dz,
];

export const place = ({ center, scale }: Placement, position: Vec3): Vec3 => along(center, position, scale);

/** The segments of a line through `points`. */
export const polyline = (points: Vec3[]): Vec3[] =>
  points.slice(1).flatMap((point, index) => [points[index] as Vec3, point]);

export function boundsOf(placement: Placement, positions: Vec3[]): Bounds {
  const extreme = (pick: typeof Math.min) =>
    place(
      placement,
      [0, 1, 2].map((axis) => pick(...positions.map((position) => position[axis] ?? 0))) as Vec3,
    );
  return { min: extreme(Math.min), max: extreme(Math.max) };
}

export const distance = (from: Vec3, to: Vec3): number => Math.hypot(...along(to, from, -1));
export const diagonal = ({ min, max }: Bounds): number => distance(min, max);
