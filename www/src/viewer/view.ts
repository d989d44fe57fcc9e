// The 3D view: a camera that orbits the framed shape, drawn only when something changes.

import {
  Box3,
  DirectionalLight,
  Group,
  HemisphereLight,
  PerspectiveCamera,
  PolarGridHelper,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { type Drawable, pixelRatio, toObject } from './objects.js';
import { type Bounds, type Layer, UP_AXES, type UpAxis, type Vec3 } from './picture.js';

const FIELD_OF_VIEW = 30;
const HOME_DIRECTION = new Vector3(0.62, 0.42, 0.8).normalize();

export class View {
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.05, 100);
  readonly #controls: OrbitControls;
  /** Takes the file's coordinates into an upright unit sphere. */
  readonly #content = new Group();
  readonly #ground = new PolarGridHelper(1, 0, 5, 72, 0x808a99, 0x808a99);
  #objects = new Map<Layer, Drawable>();
  #frameRequest = 0;

  /** Throws where there is no WebGL. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly onDrawn: () => void,
  ) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    // Asking for errors waits for the compiler, and sorting would undo the order of the layers.
    this.#renderer.debug.checkShaderErrors = false;
    this.#renderer.setTransparentSort((a, b) => a.renderOrder - b.renderOrder);
    Object.assign(this.#ground.material, { transparent: true, opacity: 0.16, depthWrite: false });

    const headlight = new DirectionalLight(0xffffff, 1.5);
    headlight.position.set(-3, 5, 0);
    this.#camera.add(headlight);
    this.#scene.add(this.#camera, this.#content, this.#ground, new HemisphereLight(0xffffff, 0x596070, 1.7));

    this.#controls = new OrbitControls(this.#camera, canvas);
    Object.assign(this.#controls, { minDistance: 0.5, maxDistance: 20 });
    this.#controls.addEventListener('change', () => this.redraw());
    // A vertical swipe still scrolls the page.
    canvas.style.touchAction = 'pan-y';
    canvas.addEventListener('webglcontextrestored', () => this.redraw());
    new ResizeObserver(() => this.#resize()).observe(canvas);
    this.#resize();
  }

  show(layers: Layer[]): void {
    const drawn = layers.filter(({ positions }) => positions.length > 0);
    const next = new Map(drawn.map((layer) => [layer, this.#objects.get(layer) ?? toObject(layer)]));
    for (const [layer, object] of this.#objects) if (!next.has(layer)) object.geometry.dispose();
    this.#content.clear();
    for (const [order, object] of [...next.values()].entries()) {
      this.#content.add(Object.assign(object, { renderOrder: order + 1 }));
    }
    this.#objects = next;
    this.redraw();
  }

  frame({ min, max }: Bounds, up: UpAxis): void {
    const box = new Box3(new Vector3(...min), new Vector3(...max));
    const { position, quaternion, scale } = this.#content;
    quaternion.setFromUnitVectors(new Vector3(...UP_AXES[up]), new Vector3(0, 1, 0));
    scale.setScalar(2 / (box.getSize(new Vector3()).length() || 1));
    box.getCenter(position).negate().multiply(scale).applyQuaternion(quaternion);
    this.#content.updateMatrixWorld();
    this.#ground.position.y = box.applyMatrix4(this.#content.matrix).min.y - 0.002;
    this.home();
  }

  home(): void {
    const halfHeight = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);
    // The unit sphere fits with a margin for the bar below, and with none at the sides.
    const distance = Math.max(1.12, 1 / this.#camera.aspect) / halfHeight;
    this.#camera.position.copy(HOME_DIRECTION).multiplyScalar(distance);
    this.#controls.target.set(0, -0.04, 0);
    this.#controls.update();
    this.redraw();
  }

  orbit(left: number, up: number, zoom: number): void {
    this.#controls.rotateLeft(left);
    this.#controls.rotateUp(up);
    this.#controls.dollyIn(zoom);
  }

  /** Where a position of the file appears, in CSS pixels from the canvas's corner. */
  project(position: Vec3): { x: number; y: number } {
    const { x, y } = new Vector3(...position).applyMatrix4(this.#content.matrix).project(this.#camera);
    return { x: ((1 + x) / 2) * this.canvas.clientWidth, y: ((1 - y) / 2) * this.canvas.clientHeight };
  }

  redraw(): void {
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = requestAnimationFrame(() => {
      this.#renderer.render(this.#scene, this.#camera);
      this.onDrawn();
    });
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width || !height) return;
    this.#renderer.setDrawingBufferSize(width, height, pixelRatio());
    this.#camera.aspect = width / height;
    this.#camera.updateProjectionMatrix();
    this.redraw();
  }
}
