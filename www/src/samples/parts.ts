// The pieces that the samples are built from. Units are metres, and z is up.

import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  LatheGeometry,
  Quaternion,
  Shape,
  Vector2,
  Vector3,
} from 'three';

export type Part = BufferGeometry;
type Triple = [number, number, number];
export type Pair = [number, number];

export const box = (size: Triple, center: Triple): Part => new BoxGeometry(...size).translate(...center);

export function rod(from: Triple, to: Triple, radius: number, endRadius = radius): Part {
  const axis = new Vector3(...to).sub(new Vector3(...from));
  return new CylinderGeometry(endRadius, radius, axis.length(), 20)
    .translate(0, axis.length() / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), axis.normalize()))
    .translate(...from);
}

const vectors = (pairs: Pair[]) => pairs.map(([x, y]) => new Vector2(x, y));

/** Turns a profile of (radius, height) pairs about the z axis. */
export const turned = (profile: Pair[]): Part => new LatheGeometry(vectors(profile), 40).rotateX(Math.PI / 2);

/** An outline in the xy plane, given a thickness about z = 0. */
export function slab(outline: Pair[], thickness: number): Part {
  const settings = { depth: thickness, bevelEnabled: false };
  return new ExtrudeGeometry(new Shape(vectors(outline)), settings).translate(0, 0, -thickness / 2);
}

/** Calls `make` for the left and the right side. */
export const mirrored = (make: (side: number) => Part[]): Part[] => [-1, 1].flatMap(make);

export const placed = (parts: Part[], x: number, y: number, turn: number): Part[] =>
  parts.map((part) => part.rotateZ(turn).translate(x, y, 0));

/** Writes parts as an OFF file, so that a sample takes the same way as a dropped file. */
export function toOff(parts: Part[]): string {
  const vertices: string[] = [];
  const faces: string[] = [];
  for (const part of parts) {
    const position = part.getAttribute('position');
    const corner = (index: number) => vertices.length + (part.index?.getX(index) ?? index);
    for (let index = 0; index < (part.index ?? position).count; index += 3) {
      faces.push(`3 ${corner(index)} ${corner(index + 1)} ${corner(index + 2)}`);
    }
    for (let index = 0; index < position.count; index++) {
      const vertex = [position.getX(index), position.getY(index), position.getZ(index)];
      vertices.push(vertex.map((value) => value.toFixed(4)).join(' '));
    }
  }
  return ['OFF', `${vertices.length} ${faces.length} 0`, ...vertices, ...faces, ''].join('\n');
}
