// The canvas: its size, its WebGL 2 context and full screen.

export class Screen {
  #canvas;
  #size = { width: 0, height: 0 }; // in the screen's own pixels
  #wantsFullscreen = false;
  #gl;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#gl = canvas.getContext("webgl2", {
      alpha: false,
      antialias: false,
      depth: false,
      powerPreference: "high-performance",
    });
    this.#enableExtensions();
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault()); // asks for it back
    canvas.addEventListener("webglcontextrestored", () => this.#enableExtensions());
    document.addEventListener("fullscreenchange", () => (this.#wantsFullscreen = document.fullscreenElement !== null));
  }

  // For pictures of 16 bits a channel.
  #enableExtensions() {
    for (const name of ["EXT_texture_norm16", "EXT_color_buffer_float", "EXT_color_buffer_half_float"]) {
      this.#gl?.getExtension(name);
    }
  }

  hasWebGl() {
    return this.#gl !== null;
  }

  lost() {
    return this.#gl?.isContextLost() ?? true;
  }

  /** Gives the canvas one pixel for each of the screen's. Call it just before drawing, as resizing clears it. */
  fit() {
    const box = this.#canvas.getBoundingClientRect();
    const width = Math.round(box.width * devicePixelRatio);
    const height = Math.round(box.height * devicePixelRatio);
    if (width === this.#size.width && height === this.#size.height) return;
    this.#size = { width, height };
    Object.assign(this.#canvas, this.#size);
  }

  /** Nothing while it cannot be seen or drawn on. A browser may give fewer pixels than were asked for. */
  pixels() {
    const drawable = this.#gl && !this.lost() && !document.hidden && this.#size.width > 0 && this.#size.height > 0;
    return drawable && this.#gl ? [this.#gl.drawingBufferWidth, this.#gl.drawingBufferHeight] : [0, 0];
  }

  scale() {
    return devicePixelRatio;
  }

  fullscreen() {
    return this.#wantsFullscreen;
  }

  /** @param {boolean} on is allowed only just after a click or a key, and only if the page around allows it */
  setFullscreen(on) {
    if (!on && document.fullscreenElement) void document.exitFullscreen();
    this.#wantsFullscreen = on && document.fullscreenEnabled && navigator.userActivation?.isActive !== false;
    if (this.#wantsFullscreen)
      document.documentElement.requestFullscreen().catch(() => (this.#wantsFullscreen = false));
  }
}
