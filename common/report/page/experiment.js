// The report of `experiment`: a card for each gallery, and for each chart, drawn as SVG.

const size = { width: 600, height: 330 };
const plot = { left: 76, right: 580, top: 14, bottom: 280 };

// Lines may lie on top of each other, so each has a dash and a marker of its own as well as a colour.
const dashes = ["", "7 5", "", "2 4", "10 3"];
const markers = [
  "M-5,0a5,5 0 1,0 10,0a5,5 0 1,0 -10,0", "M-3,-3h6v6h-6z", "M0,-5l5,8h-10z", "M0,-5l5,5l-5,5l-5,-5z"];
const colorOf = (index) => `var(--series-${index % 5})`;

const numberText = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
const steps = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

function linearTicks(values) {
  const greatest = Math.max(...values) || 1;
  const decade = 10 ** Math.floor(Math.log10(greatest / 5));
  const step = decade * [1, 2, 5, 10].find((factor) => greatest / (decade * factor) <= 6);
  return steps(0, Math.ceil(greatest / step)).map((i) => i * step);
}

function logarithmicTicks(values) {
  const powers = values.filter((value) => value > 0).map(Math.log10);
  const lowest = Math.floor(Math.min(...powers, 99));
  return steps(lowest, Math.max(Math.ceil(Math.max(...powers)), lowest + 1)).map((power) => 10 ** power);
}

/** An axis's ticks with their texts, and where a value lies between the positions `from` and `to`. */
function scaleOf(axis, values, from, to) {
  if (axis.categories.length) {
    const room = (to - from) / axis.categories.length;
    return { ticks: [...axis.categories.entries()], room, place: (i) => from + (i + 0.5) * room };
  }
  const ticks = axis.logarithmic ? logarithmicTicks(values) : linearTicks(values);
  const stretch = axis.logarithmic ? (value) => Math.log(Math.max(value, ticks[0])) : Number;
  const [low, high] = [stretch(ticks[0]), stretch(ticks.at(-1))];
  return {
    ticks: ticks.map((tick) => [tick, numberText(tick)]),
    place: (value) => from + (to - from) * (stretch(value) - low) / (high - low),
  };
}

function axesOf(chart, x, y) {
  const text = (words, attributes) => shape("text", { "text-anchor": "middle", ...attributes }, words);
  const gridLine = (d) => shape("path", { class: "grid", d });
  return [
    ...y.ticks.flatMap(([tick, words]) => [
      gridLine(`M${plot.left},${y.place(tick)}H${plot.right}`),
      text(words, { x: plot.left - 9, y: y.place(tick) + 4, "text-anchor": "end" })]),
    ...x.ticks.flatMap(([tick, words]) => [
      gridLine(`M${x.place(tick)},${x.room ? plot.bottom : plot.top}V${plot.bottom + 4}`),
      text(words, { x: x.place(tick), y: plot.bottom + 19 })]),
    text(chart.x.label, { class: "label", x: (plot.left + plot.right) / 2, y: size.height - 7 }),
    text(chart.y.label, { class: "label", transform: `translate(12,${plot.bottom / 2})rotate(-90)` }),
  ];
}

function lineThrough(places, index) {
  return shape("polyline", {
    points: places.join(" "), fill: "none", stroke: colorOf(index),
    "stroke-width": 2, "stroke-dasharray": dashes[index % 5],
  });
}

function markerAt(place, index, ...children) {
  const attributes = { d: markers[index % 4], transform: `translate(${place})`, fill: colorOf(index) };
  return shape("path", attributes, ...children);
}

function marksOf({ name, points }, index, count, x, y) {
  const places = points.map(([at, value]) => [x.place(at), y.place(value)]);
  const tip = (i) => shape("title", {}, `${name}: ${numberText(points[i][1])}`);
  if (!x.room) {
    return [lineThrough(places, index), ...places.map((place, i) => markerAt(place, index, tip(i)))];
  }
  const width = 0.7 * x.room / count;
  return places.map(([middle, top], i) => shape("rect", {
    x: middle + (index - count / 2) * width, y: top, width, height: plot.bottom - top, fill: colorOf(index),
  }, tip(i)));
}

function legendOf({ name, device }, index, hasBars) {
  const sample = hasBars ? [shape("rect", { x: 14, width: 14, height: 12, fill: colorOf(index) })]
                         : [lineThrough([[0, 6], [30, 6]], index), markerAt([15, 6], index)];
  return element("span", {}, shape("svg", { viewBox: "0 0 30 12" }, ...sample),
    name, element("span", { class: "faint" }, ` (${device})`));
}

function cardOf(chart) {
  const points = chart.series.flatMap((series) => series.points);
  const x = scaleOf(chart.x, points.map(([at]) => at), plot.left, plot.right);
  const y = scaleOf(chart.y, points.map(([, value]) => value), plot.bottom, plot.top);
  return element("figure", { class: "card" },
    element("h3", {}, chart.title),
    element("div", { class: "faint" }, chart.subject),
    shape("svg", { viewBox: `0 0 ${size.width + 20} ${size.height}`, role: "img", "aria-label": chart.title },
      ...axesOf(chart, x, y),
      ...chart.series.flatMap((series, i) => marksOf(series, i, chart.series.length, x, y))),
    element("div", { class: "legend" }, ...chart.series.map((series, i) => legendOf(series, i, x.room))),
    element("p", {}, chart.note),
    element("details", {}, element("summary", {}, "The figures"), tableOf(chart.table)));
}

function galleryOf({ title, subject, note, columns }) {
  const columnOf = ({ caption, pictures }) => element("div", {},
    caption, ...pictures.map((src) => element("img", { src, alt: caption })));
  return element("figure", { class: "card gallery" },
    element("h3", {}, title),
    element("div", { class: "faint" }, subject),
    element("div", { class: "columns" }, ...columns.map(columnOf)),
    element("p", {}, note));
}

document.getElementById("csv").href = `data:text/csv;charset=utf-8,${encodeURIComponent(data.csv)}`;
for (const { title, question, galleries, charts } of data.experiments) {
  document.getElementById("experiments").append(
    element("h2", {}, title), element("p", {}, question), ...galleries.map(galleryOf),
    element("div", { class: "cards" }, ...charts.map(cardOf)));
}
