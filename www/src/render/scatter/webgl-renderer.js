// Draws points as circles with WebGL2.

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
uniform vec2 canvasSize;
uniform float pointRadius;
out vec4 pointColor;
out float radius;
void main() {
  gl_Position = vec4((2.0 * position / canvasSize - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  gl_PointSize = 2.0 * pointRadius + 2.0;
  pointColor = color;
  radius = pointRadius;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision mediump float;
in vec4 pointColor;
in float radius;
out vec4 fragmentColor;
void main() {
  float centerDistance = length(gl_PointCoord - 0.5) * (2.0 * radius + 2.0);
  fragmentColor = vec4(pointColor.rgb, 1.0) * pointColor.a * clamp(radius + 0.5 - centerDistance, 0.0, 1.0);
}`;

/** @param {WebGL2RenderingContext} gl */
function isEmulated(gl) {
  const debugInfo = gl.getExtension("WEBGL_debug_renderer_info");
  const rendererName = gl.getParameter(debugInfo?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return /swiftshader|llvmpipe|software|basic render/i.test(rendererName);
}

/** @param {WebGL2RenderingContext} gl @param {WebGLProgram} program @param {GLenum} type @param {string} source */
function attachShader(gl, program, type, source) {
  const shader = /** @type {WebGLShader} */ (gl.createShader(type));
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}

/** @param {WebGL2RenderingContext} gl @param {number} location @param {number} componentCount @param {GLenum} type */
function createAttributeBuffer(gl, location, componentCount, type) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.enableVertexAttribArray(location);
  gl.vertexAttribPointer(location, componentCount, type, true, 0, 0);
  return buffer;
}

/** @param {WebGL2RenderingContext} gl @param {WebGLBuffer} buffer @param {Float32Array | Uint32Array} data */
function uploadBuffer(gl, buffer, data) {
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.bufferData(gl.ARRAY_BUFFER, data, gl.DYNAMIC_DRAW);
}

/**
 * Returns null if WebGL2 is unavailable.
 * @param {{ allowsEmulation: boolean }} options Unless it is set, WebGL without a hardware GPU counts as unavailable.
 * @returns {import("./point-buffer.js").PointRenderer | null}
 */
export function createWebglRenderer({ allowsEmulation }) {
  const canvas = document.createElement("canvas");
  canvas.dataset.painter = "webgl";
  const gl = canvas.getContext("webgl2", {
    antialias: false,
    depth: false,
    failIfMajorPerformanceCaveat: !allowsEmulation,
  });
  if (!gl || (!allowsEmulation && isEmulated(gl))) return null;

  const program = gl.createProgram();
  attachShader(gl, program, gl.VERTEX_SHADER, VERTEX_SHADER);
  attachShader(gl, program, gl.FRAGMENT_SHADER, FRAGMENT_SHADER);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return null;
  gl.useProgram(program);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  const canvasSizeUniform = gl.getUniformLocation(program, "canvasSize");
  const pointRadiusUniform = gl.getUniformLocation(program, "pointRadius");
  const positionBuffer = createAttributeBuffer(gl, 0, 2, gl.FLOAT);
  const colorBuffer = createAttributeBuffer(gl, 1, 4, gl.UNSIGNED_BYTE);

  return {
    canvas,
    draw({ positions, colors, radius }) {
      uploadBuffer(gl, positionBuffer, positions);
      uploadBuffer(gl, colorBuffer, colors);
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.uniform2f(canvasSizeUniform, canvas.width, canvas.height);
      gl.uniform1f(pointRadiusUniform, radius);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.drawArrays(gl.POINTS, 0, colors.length);
    },
  };
}
