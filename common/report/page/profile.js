// The report of `profile`: each kernel's source shaded by cost, a drawing of one warp, and a roofline.

const LANES = 32;
const SECTOR_BYTES = 32;
const WORD_BYTES = 4;
const WIDTH = 600; // of every drawing
const STEP = 18; // from one lane or bank to the next
const LEFT = (WIDTH - LANES * STEP) / 2;

function drawing(height, description, parts) {
  return shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": description },
    ...parts,
  );
}

function label(x, y, text, attributes = {}) {
  return shape("text", { x, y, ...attributes }, text);
}

function card(title, ...children) {
  return element("section", { class: "card" }, element("h3", {}, title), ...children);
}

function paragraph(text) {
  return element("p", {}, text);
}

function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function timeOf(us) {
  return us >= 1000 ? `${Number((us / 1000).toPrecision(3))} ms` : `${Number(us.toPrecision(3))} µs`;
}

function sortedDistinct(numbers) {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

// One warp

function activeLanes(warp) {
  return [...Array(LANES).keys()].filter((lane) => (warp.lanes >>> lane) & 1);
}

function middleOf(lane) {
  return LEFT + (lane + 0.5) * STEP;
}

function laneRow(warp) {
  const active = new Set(activeLanes(warp));
  return [...Array(LANES).keys()]
    .flatMap((lane) => [
      shape("rect", {
        x: middleOf(lane) - 7,
        y: 30,
        width: 14,
        height: 14,
        rx: 3,
        class: active.has(lane) ? "lane" : "idle",
      }),
      lane % 4 === 0
        ? label(middleOf(lane), 25, String(lane), { "text-anchor": "middle", class: "small" })
        : "",
    ])
    .concat(label(LEFT, 11, "Lanes", { class: "label" }));
}

/** The sectors that the warp touches, in order. A gap stands for memory that lies between two. */
function sectorsOf(warp) {
  const lanes = activeLanes(warp);
  const sectorOf = (lane) => Math.floor(warp.offsets[lane] / SECTOR_BYTES);
  const sectors = sortedDistinct(lanes.map(sectorOf));
  const gaps = sectors.filter((sector, i) => i > 0 && sector !== sectors[i - 1] + 1).length;
  const width = Math.min(4 * STEP * 2, (LANES * STEP) / (sectors.length + 0.3 * gaps));
  const left = new Map();
  let x = (WIDTH - width * (sectors.length + 0.3 * gaps)) / 2;
  sectors.forEach((sector, i) => {
    if (i > 0 && sector !== sectors[i - 1] + 1) x += 0.3 * width;
    left.set(sector, x);
    x += width;
  });

  const box = (start, share, kind) =>
    shape("rect", { x: start, y: 120, width: share * width, height: 26, class: kind });
  const share = warp.bytes / SECTOR_BYTES;
  const startOf = (lane) =>
    left.get(sectorOf(lane)) + (width * (warp.offsets[lane] % SECTOR_BYTES)) / SECTOR_BYTES;
  const used = sortedDistinct(lanes.map((lane) => warp.offsets[lane])).length * warp.bytes;
  const moved = sectors.length * SECTOR_BYTES;
  const isIdeal = moved - used < SECTOR_BYTES;
  return {
    height: 168,
    parts: [
      ...sectors.map((sector) => box(left.get(sector), 1, isIdeal ? "idle" : "unused")),
      ...sectors.map((sector) =>
        shape("rect", {
          x: left.get(sector),
          y: 120,
          width,
          height: 26,
          fill: "none",
          stroke: "var(--card)",
          "stroke-width": 1.5,
        }),
      ),
      ...lanes.flatMap((lane) => [
        box(startOf(lane), share, "lane"),
        shape("line", {
          x1: middleOf(lane),
          y1: 44,
          x2: startOf(lane) + (share * width) / 2,
          y2: 120,
          class: "link",
        }),
      ]),
      label(LEFT, 163, "Sectors of 32 bytes", { class: "label" }),
    ],
    caption:
      `This ${warp.action} touches ${counted(sectors.length, "sector")}, ` +
      `and uses ${used} of their ${moved} bytes. ` +
      (isIdeal
        ? "No fewer sectors would do."
        : "The orange bytes are moved, but this instruction does not use them."),
  };
}

/** A column for each bank, with the different words that are wanted of it. A row is a wavefront. */
function banksOf(warp) {
  const lanes = activeLanes(warp);
  const wordsOf = (lane) =>
    Array.from(
      { length: Math.ceil(warp.bytes / WORD_BYTES) },
      (_, i) => Math.floor(warp.offsets[lane] / WORD_BYTES) + i,
    );
  const words = sortedDistinct(lanes.flatMap(wordsOf));
  const banks = Array.from({ length: LANES }, (_, bank) => words.filter((word) => word % LANES === bank));
  const wavefronts = Math.max(...banks.map((bank) => bank.length));
  const ideal = Math.ceil(words.length / LANES);
  const row = Math.min(16, 160 / wavefronts);
  const verdict =
    wavefronts > ideal
      ? "The orange words are bank conflicts: each waits for another in its bank."
      : "It has no bank conflict.";
  const cell = (bank, i, kind) =>
    shape("rect", { x: middleOf(bank) - 7, y: 110 + i * row, width: 14, height: row - 1.5, class: kind });
  return {
    height: 135 + wavefronts * row,
    parts: [
      ...banks.flatMap((bank, i) =>
        bank.length === 0
          ? cell(i, 0, "idle")
          : bank.map((_, j) => cell(i, j, j < ideal ? "lane" : "wasted")),
      ),
      ...lanes.map((lane) =>
        shape("line", {
          x1: middleOf(lane),
          y1: 44,
          x2: middleOf(wordsOf(lane)[0] % LANES),
          y2: 110,
          class: "link",
        }),
      ),
      label(LEFT, 128 + wavefronts * row, "The 32 banks. Each row is one wavefront.", { class: "label" }),
    ],
    caption:
      `This ${warp.action} wants ${counted(words.length, "word")} of shared memory, and takes ` +
      `${warp.action === "atomic" ? "at least " : ""}${counted(wavefronts, "wavefront")}. ${verdict}`,
  };
}

function warpCard(line) {
  const { warp } = line;
  const local = warp.space === "local" ? `This ${warp.action} goes to each lane's local memory.` : "";
  const memory = { global: sectorsOf, shared: banksOf }[warp.space]?.(warp) ?? {
    height: 52,
    parts: [],
    caption: local,
  };
  const lanes = activeLanes(warp).length;
  const places = sortedDistinct(activeLanes(warp).map((lane) => warp.offsets[lane])).length;
  const queue = warp.action === "atomic" && places < lanes ? " Lanes with the same address take turns." : "";
  const caption = `${lanes} of 32 lanes ${lanes === 1 ? "is" : "are"} active. ${memory.caption}${queue}`;
  return [
    element("h3", {}, `Line ${line.place.line}: ${Math.round(100 * line.share)}% of the kernel's work`),
    ...(lanes === 0
      ? []
      : [
          element(
            "p",
            { class: "faint" },
            `Warp ${warp.warp} of block ${warp.block}, at the line's costliest instruction`,
          ),
          drawing(memory.height, caption, [...laneRow(warp), ...memory.parts]),
          paragraph(caption),
        ]),
    tableOf([["All warps on this line", ""], ...line.table]),
  ];
}

// One kernel

function boundsOf(kernel) {
  const parts = Object.entries(kernel.busy_us).sort((a, b) => b[1] - a[1]);
  const scale = (WIDTH - 200) / parts[0][1];
  return drawing(
    22 * parts.length + 4,
    "How long each part of the card is busy",
    parts.flatMap(([name, us], i) => [
      label(110, 22 * i + 16, name, { "text-anchor": "end", class: "label" }),
      shape("rect", {
        x: 118,
        y: 22 * i + 4,
        width: us * scale,
        height: 15,
        class: name === kernel.bound ? "wasted" : "lane",
      }),
      label(124 + us * scale, 22 * i + 16, timeOf(us)),
    ]),
  );
}

/** The lines of one file that the kernel has run, with a few around them. */
function listingOf(file, lines, choose) {
  const CONTEXT = 4;
  const most = Math.max(...lines.map((line) => line.share));
  const own = new Map(
    lines.filter((line) => line.place.file === file).map((line) => [line.place.line, line]),
  );
  const isNear = (number) => [...own.keys()].some((other) => Math.abs(other - number) <= CONTEXT);
  return data.files[file].text.split("\n").flatMap((code, i) => {
    const line = own.get(i + 1);
    if (!isNear(i + 1))
      return isNear(i) ? [element("div", {}, element("span", { class: "faint" }, "..."))] : [];
    const share = line && line.share >= 0.005 ? `${Math.round(100 * line.share)}%` : "";
    const cells = [
      element("span", { class: "faint" }, String(i + 1)),
      element("span", { class: "faint" }, share),
      code,
    ];
    if (!line) return [element("div", {}, ...cells)];
    line.row = element(
      "button",
      { style: `background: rgb(240 110 20 / ${0.05 + (0.45 * line.share) / most})` },
      ...cells,
    );
    line.row.onclick = () => choose(line);
    return [line.row];
  });
}

function sourceCards(kernel, place) {
  const lines = kernel.lines.filter((line) => line.place.file in (data.files ?? {}));
  if (lines.length === 0) return [];
  const detail = element("section", { class: "card" });
  const choose = (chosen) => {
    for (const line of lines) line.row?.setAttribute("aria-pressed", line === chosen);
    detail.replaceChildren(...warpCard(chosen));
  };
  const files = [...new Set(lines.map((line) => line.place.file))];
  const listing = element(
    "div",
    { class: "listing" },
    ...files.flatMap((file) => [element("b", {}, data.files[file].label), ...listingOf(file, lines, choose)]),
  );
  const first =
    lines.find((line) => line.place.file === place?.file && line.place.line === place.line) ?? lines[0];
  choose(first);
  requestAnimationFrame(() => listing.scrollTo(0, (first.row?.offsetTop ?? 0) - listing.clientHeight / 2));
  return [
    card(
      "Source",
      element("p", { class: "faint" }, "The shading shows the cost. Choose a line to see a warp run it."),
      listing,
    ),
    detail,
  ];
}

function showKernel(kernel, place) {
  for (const other of data.kernels) other.tab.setAttribute("aria-selected", other === kernel);
  const hasHeading = kernel.table[0][0] === "";
  const cards = kernel.problem
    ? []
    : [
        ...sourceCards(kernel, place),
        card(
          "Counters",
          element("p", { class: "faint" }, kernel.shape),
          tableOf(hasHeading ? kernel.table : [["", ""], ...kernel.table]),
        ),
        card(
          "What bounds it",
          paragraph(
            "The parts of a card work at the same time. A kernel takes as long as the busiest, " +
              "plus its launches and the tail of its slowest warp.",
          ),
          boundsOf(kernel),
        ),
      ];
  document
    .getElementById("kernel")
    .replaceChildren(...kernel.notes.map(paragraph), element("div", { class: "cards" }, ...cards));
}

// All kernels

/** Both axes are logarithmic. A kernel with no arithmetic on floats, or no traffic, has no place on it. */
function roofline() {
  const points = data.kernels
    .filter((kernel) => kernel.flops > 0 && kernel.dram_bytes > 0)
    .map((kernel) => ({
      name: kernel.name,
      intensity: kernel.flops / kernel.dram_bytes,
      rate: kernel.flops / kernel.gpu_us / 1e6,
    }));
  if (points.length === 0)
    return [
      card(
        "Roofline",
        paragraph(
          "No kernel does arithmetic on floats from global memory, so none has a place on a roofline.",
        ),
      ),
    ];
  const peak = data.peak_flops_per_us / 1e6;
  const bandwidth = data.peak_bytes_per_us / 1e6;
  const decades = (values) => [
    Math.floor(Math.log10(Math.min(...values))),
    Math.ceil(Math.log10(Math.max(...values))),
  ];
  const [x0, x1] = decades([0.1, 100, ...points.map((point) => point.intensity)]);
  const [y0, y1] = decades([10 ** x0 * bandwidth, peak * 1.2, ...points.map((point) => point.rate)]);
  const x = (value) => 60 + (520 * (Math.log10(value) - x0)) / (x1 - x0);
  const y = (value) => 270 - (255 * (Math.log10(value) - y0)) / (y1 - y0);
  const ticks = (from, to) =>
    Array.from({ length: to - from + 1 }, (_, i) => Number((10 ** (from + i)).toPrecision(1)));
  const corners = [
    [10 ** x0, 10 ** x0 * bandwidth],
    [peak / bandwidth, peak],
    [10 ** x1, peak],
  ];
  const colour = (i) => `var(--series-${i % 5})`;
  return [
    card(
      "Roofline",
      paragraph(
        `No kernel can rise above the roof. Its slope is the bandwidth of DRAM, ${bandwidth} TB/s, ` +
          `and its top is the card's ${Math.round(peak)} TFLOP/s.`,
      ),
      drawing(312, "A roofline chart", [
        ...ticks(x0, x1).flatMap((tick) => [
          shape("line", { x1: x(tick), x2: x(tick), y1: 15, y2: 270, class: "grid" }),
          label(x(tick), 286, String(tick), { "text-anchor": "middle" }),
        ]),
        ...ticks(y0, y1).flatMap((tick) => [
          shape("line", { x1: 60, x2: 580, y1: y(tick), y2: y(tick), class: "grid" }),
          label(54, y(tick) + 4, String(tick), { "text-anchor": "end" }),
        ]),
        shape("polyline", { points: corners.map(([a, b]) => `${x(a)},${y(b)}`).join(" "), class: "roof" }),
        ...points.map((point, i) =>
          shape(
            "circle",
            { cx: x(point.intensity), cy: y(point.rate), r: 6, fill: colour(i) },
            shape("title", {}, point.name),
          ),
        ),
        label(320, 306, "Arithmetic intensity: FLOP for each byte of DRAM", {
          "text-anchor": "middle",
          class: "label",
        }),
        label(0, 0, "TFLOP/s", {
          transform: "translate(13 142) rotate(-90)",
          "text-anchor": "middle",
          class: "label",
        }),
      ]),
      element(
        "div",
        { class: "legend" },
        ...points.map((point, i) =>
          element("span", {}, element("span", { style: `color: ${colour(i)}` }, "● "), point.name),
        ),
      ),
    ),
  ];
}

function adviceOf({ kernel: name, place, text }) {
  const file = data.files?.[place.file];
  const where = file ? `${file.label}:${place.line}` : name;
  const kernel = data.kernels.find((one) => one.name === name);
  const link = element(kernel ? "button" : "b", {}, where && !kernel ? `${where} ` : where);
  if (kernel) link.onclick = () => showKernel(kernel, place);
  return element("p", { class: "advice" }, link, text);
}

document.getElementById("card").textContent = data.facts.find(([name]) => name === "Card")[1];
document.getElementById("verdict").textContent = data.verdict;
document.getElementById("advice").append(...data.advice.map(adviceOf));
for (const kernel of data.kernels) {
  kernel.tab = element(
    "button",
    { role: "tab" },
    kernel.problem ? kernel.name : `${kernel.name}: ${timeOf(kernel.gpu_us)}`,
  );
  kernel.tab.onclick = () => showKernel(kernel);
  document.getElementById("kernels").append(kernel.tab);
}
document
  .getElementById("overview")
  .append(
    card("Time in all", tableOf(data.totals), element("p", { class: "faint" }, data.hostNote)),
    ...roofline(),
  );
if (data.kernels.length > 0) {
  const advised = data.advice.find((advice) => advice.kernel);
  const slowest = data.kernels.reduce((a, b) => (b.gpu_us > a.gpu_us ? b : a));
  showKernel(data.kernels.find((kernel) => kernel.name === advised?.kernel) ?? slowest, advised?.place);
}
