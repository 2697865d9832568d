// The report of `compare`: two canvases that zoom and pan together, and the tables.

const { width, height, pictures } = data;
const byId = (id) => document.getElementById(id);
const canvases = [byId("pictures"), byId("difference")];
const closestView = 5;  // pixels across
const cellForNumbers = 56;  // screen pixels; a pixel that is this large shows its values

// What the canvases show: the point in their middle, and how many pixels fit across.
const view = { x: width / 2, y: height / 2, across: width };
let pixel = { x: width >> 1, y: height >> 1 };

const [expected] = pictures;
const chosen = () => pictures[byId("backend").value];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

async function loadImage(url) {
  const image = new Image();
  await new Promise((onload) => Object.assign(image, { onload, src: url }));
  return image;
}

/** Undoes packed_values of packing.h. */
async function unpack(text, base) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(stream).arrayBuffer());
  const count = planes.length / 4;
  const bits = new Uint32Array(count);
  const baseBits = base && new Uint32Array(base.buffer);
  for (let i = 0; i < count; i++) {
    let folded = 0;
    for (let plane = 0; plane < 4; plane++) folded |= planes[plane * count + i] << 8 * plane;
    bits[i] = (folded >>> 1 ^ -(folded & 1)) + (base ? baseBits[i] : bits[i - 3] || 0);
  }
  return new Float32Array(bits.buffer);
}

function valuesAt(picture, { x, y }) {
  const start = 3 * (y * width + x);
  return [...picture.floats.subarray(start, start + 3)];
}

function differenceAt(place) {
  const wanted = valuesAt(expected, place);
  return valuesAt(chosen(), place).map((value, channel) => value - wanted[channel]);
}

function numberText(value, digits) {
  const isTiny = value !== 0 && Math.abs(value) < 1e-3;
  return isTiny ? value.toExponential(digits - 2) : String(Number(value.toPrecision(digits)));
}

/** Screen pixels for one of the image's, and where the image's corner lies on a canvas. */
function placement(canvas) {
  const cell = canvas.clientWidth / view.across;
  const left = canvas.clientWidth / 2 - view.x * cell;
  return { cell, left, top: canvas.clientHeight / 2 - view.y * cell };
}

function drawNumbers(context, numbersAt) {
  const { cell, left, top } = placement(context.canvas);
  const { clientWidth, clientHeight } = context.canvas;
  const size = Math.min(cell / 6.5, 15);
  Object.assign(context, { font: `${size}px system-ui`, textAlign: "center", textBaseline: "middle" });
  const first = (corner) => Math.max(0, Math.floor(-corner / cell));
  for (let y = first(top); y < height && top + y * cell < clientHeight; y++) {
    for (let x = first(left); x < width && left + x * cell < clientWidth; x++) {
      const [middleX, middleY] = [left + (x + 0.5) * cell, top + (y + 0.5) * cell];
      context.fillStyle = "#000a";
      context.fillRect(middleX - 2.8 * size, middleY - 2 * size, 5.6 * size, 4 * size);
      context.fillStyle = "#fff";
      numbersAt({ x, y }).forEach((value, channel) =>
        context.fillText(numberText(value, 3), middleX, middleY + 1.2 * (channel - 1) * size));
    }
  }
}

/** Draws an image on the part of a canvas from one fraction of its width to another. */
function drawPart(canvas, image, numbersAt, from, to) {
  const context = canvas.getContext("2d");
  const { cell, left, top } = placement(canvas);
  context.save();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.beginPath();
  context.rect(from * canvas.clientWidth, 0, (to - from) * canvas.clientWidth, canvas.clientHeight);
  context.clip();
  context.imageSmoothingEnabled = cell < 1;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, left, top, width * cell, height * cell);
  if (cell >= cellForNumbers && expected.floats) drawNumbers(context, numbersAt);
  Object.assign(context, { strokeStyle: "#fff", fillStyle: "#fff", lineWidth: 1.5 });
  if (cell >= 6) context.strokeRect(left + pixel.x * cell, top + pixel.y * cell, cell, cell);
  if (from > 0) context.fillRect(from * canvas.clientWidth, 0, 1.5, canvas.clientHeight);
  context.restore();
}

function showPixel() {
  const heading = element("h3", {}, `Pixel (${pixel.x}, ${pixel.y})`);
  if (!expected.floats) {
    const note = "The picture is too large to include its values. Use --pixel X,Y.";
    byId("pixel").replaceChildren(heading, note);
    return;
  }
  const row = (name, values) => [name, ...values.map((value) => numberText(value, 7))];
  byId("pixel").replaceChildren(heading, tableOf([
    ["", "red or x", "green or y", "blue or z"],
    ...pictures.map((picture) => row(picture.name, valuesAt(picture, pixel))),
    row(`${chosen().name} − cpu`, differenceAt(pixel))]));
}

function draw() {
  const shape = clamp(height / width, 0.3, 1);
  const widest = Math.max(width, height / shape, closestView);
  view.across = clamp(view.across, closestView, widest);
  const within = (middle, seen, all) => seen >= all ? all / 2 : clamp(middle, seen / 2, all - seen / 2);
  view.x = within(view.x, view.across, width);
  view.y = within(view.y, view.across * shape, height);
  for (const canvas of canvases) {
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.width * shape;
  }
  const wipe = Number(byId("wipe").value);
  drawPart(canvases[0], expected.image, (place) => valuesAt(expected, place), 0, wipe);
  drawPart(canvases[0], chosen().image, (place) => valuesAt(chosen(), place), wipe, 1);
  drawPart(canvases[1], chosen().errorImage, differenceAt, 0, 1);
  byId("left-name").textContent = `${expected.name} (${expected.device})`;
  byId("right-name").textContent = `${chosen().name} (${chosen().device})`;
  showPixel();
}

/** Keeps the point `about` where it is on the screen. */
function zoom(factor, about = { x: pixel.x + 0.5, y: pixel.y + 0.5 }) {
  const ratio = Math.max(view.across / factor, closestView) / view.across;
  view.x = about.x + (view.x - about.x) * ratio;
  view.y = about.y + (view.y - about.y) * ratio;
  view.across *= ratio;
  draw();
}

function showWorstPixel() {
  pixel = { x: chosen().worst % width, y: Math.floor(chosen().worst / width) };
  Object.assign(view, { x: pixel.x, y: pixel.y + 0.5, across: 8 });
  draw();
}

function listenTo(canvas) {
  const pointAt = (event) => {
    const { cell, left, top } = placement(canvas);
    return { x: (event.offsetX - left) / cell, y: (event.offsetY - top) / cell };
  };
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.4 : 1 / 1.4, pointAt(event));
  }, { passive: false });
  canvas.addEventListener("pointermove", (event) => {
    if (event.buttons) {
      view.x -= event.movementX / placement(canvas).cell;
      view.y -= event.movementY / placement(canvas).cell;
    }
    const { x, y } = pointAt(event);
    pixel = { x: clamp(Math.floor(x), 0, width - 1), y: clamp(Math.floor(y), 0, height - 1) };
    draw();
  });
}

function showFigures() {
  pictures.slice(1).forEach(({ name, agrees }, i) => {
    byId("backend").append(element("option", { value: i + 1 }, name));
    byId("verdict").append(
      element("strong", { class: agrees ? "good" : "bad" }, `${name} ${agrees ? "agrees" : "disagrees"}`),
      " with the CPU reference. ");
  });
  byId("backend").value = Math.max(1, pictures.findIndex(({ agrees }) => agrees === false));
  byId("scale").src = data.scale;
  byId("scale-labels").append(...data.scaleLabels.map((label) => element("span", {}, label)));
  for (const { title, rows } of data.tables) {
    byId("tables").append(element("div", { class: "card" }, element("h3", {}, title), tableOf(rows)));
  }
}

async function start() {
  showFigures();
  for (const picture of pictures) {
    picture.image = await loadImage(picture.png);
    picture.errorImage = picture.errors && await loadImage(picture.errors);
    picture.floats = picture.values && await unpack(picture.values, expected.floats);
  }
  canvases.forEach(listenTo);
  byId("backend").oninput = byId("wipe").oninput = window.onresize = draw;
  byId("zoom-in").onclick = () => zoom(2);
  byId("zoom-out").onclick = () => zoom(0.5);
  byId("whole").onclick = () => zoom(1 / (width + height));
  byId("worst").onclick = showWorstPixel;
  byId("whole").click();
  if (location.hash === "#worst-pixel") showWorstPixel();
}

start();
