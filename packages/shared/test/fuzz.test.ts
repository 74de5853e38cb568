// biome-ignore-all lint/suspicious/noTemplateCurlyInString: templates are what is being tested
// Each parser gets noise, which it must read or refuse with a BadValue, and values whose meaning is known another way.
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import {
  BadValue,
  checkTemplate,
  escapeTemplate,
  formatDuration,
  formatSize,
  MAX_INT64,
  Meter,
  matchesGlob,
  parseDuration,
  parseInstant,
  parseJson,
  parseSize,
  parseTemplate,
  renderTemplate,
  SubjectIndex,
  stringifyJson,
  subjectCovers,
  subjectFault,
  subjectsOverlap,
  toInt,
} from "../src/index.ts";

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 20_261, numRuns: 1000 });
const textOf = (pieces, maxLength = 8) => fc.string({ unit: fc.constantFrom(...pieces), maxLength });
/** Mostly the parser's own pieces, which get further into it than random text does. */
const noise = (pieces) =>
  fc.oneof({ arbitrary: textOf([...pieces, " ", "\n", "\0", "é"]), weight: 5 }, fc.string({ unit: "binary" }));
const int64 = fc.bigInt(0n, MAX_INT64);
const NUMERALS = ["0", "1", "15", "9223372036854775807", "1.5", ".", "-", "1e3", ","];

/** What `parse` gives, or undefined if it refuses with a message of one line. */
function read(parse, text) {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    expect(error.message).toMatch(/^[^\n]{10,1000}$/);
    return undefined;
  }
}

describe.each([
  {
    name: "durations",
    parse: parseDuration,
    format: formatDuration,
    units: { w: 7 * 864e11, d: 864e11, h: 36e11, m: 6e10, s: 1e9, ms: 1e6, us: 1e3, µs: 1e3, ns: 1 },
    terms: 3,
  },
  {
    name: "sizes",
    parse: parseSize,
    format: formatSize,
    units: { B: 1, kB: 1e3, KiB: 2 ** 10, Mi: 2 ** 20, MB: 1e6, gib: 2 ** 30, TB: 1e12, PiB: 2 ** 50 },
    terms: 1,
  },
])("$name", ({ parse, format, units, terms }) => {
  test("noise is refused, or is a whole number that NATS can hold", () =>
    holds(noise([...NUMERALS, ...Object.keys(units), "M", "constructor"]), (text) => {
      const value = read(parse, text) ?? 0;
      expect(value).toBe(toInt(BigInt(value)));
      expect(value >= 0 && value <= MAX_INT64).toBe(true);
    }));

  test("every value is written so that it reads back", () =>
    holds(int64, (value) => void expect(parse(format(toInt(value)))).toBe(toInt(value))));

  test("amounts are exact, and a part of the smallest unit or an overflow is refused", () => {
    const term = fc.tuple(fc.nat(2_000_000), fc.constantFrom(...Object.keys(units)));
    holds(fc.array(term, { minLength: 1, maxLength: terms }), (given) => {
      const text = given.map(([hundredths, unit]) => `${(hundredths / 100).toFixed(2)}${unit}`).join("");
      const scaled = given.map(([hundredths, unit]) => BigInt(hundredths) * BigInt(units[unit]));
      const total = scaled.reduce((sum, each) => sum + each) / 100n;
      const fits = total <= MAX_INT64 && scaled.every((each) => each % 100n === 0n);
      expect(read(parse, text)).toBe(fits ? toInt(total) : undefined);
    });
  });
});

describe("instants", () => {
  const two = (number) => String(number).padStart(2, "0");

  test("any fields are refused, or give a time that reads back as itself", () => {
    const year = fc.constantFrom("0000", "0001", "1970", "2023", "2024", "9999");
    const edge = (most) => fc.constantFrom(0, 1, most - 2, most - 1, most, most + 1).map(two);
    const zone = fc.oneof(
      fc.constantFrom("Z", "z", ""),
      fc.tuple(fc.constantFrom("+", "-"), edge(23), edge(59)).map(([sign, h, m]) => `${sign}${h}:${m}`),
    );
    const fields = fc.tuple(year, edge(12), edge(31), edge(23), edge(59), edge(59), textOf([".", "0", "5"], 4), zone);
    const texts = fields.map(([y, mo, d, h, mi, s, fraction, z]) => `${y}-${mo}-${d}T${h}:${mi}:${s}${fraction}${z}`);
    const examples = [["9999-12-31T23:00:00-01:00"], ["0000-01-01T00:00:00+01:00"]];
    const readsBack = (text) => {
      const instant = read(parseInstant, text);
      if (instant !== undefined) expect(parseInstant(instant)).toBe(instant);
    };
    const property = fc.property(fc.oneof(texts, fc.string({ unit: "binary" })), readsBack);
    fc.assert(property, { seed: 20_261, numRuns: 3000, examples });
  });

  test("one instant reads the same in every zone, to the nanosecond", () =>
    holds(fc.nat(2 ** 31 - 1), fc.nat(999_999_999), fc.integer({ min: -1439, max: 1439 }), (seconds, nanos, offset) => {
      const clock = (shift) => new Date((seconds + shift * 60) * 1000).toISOString().slice(0, 19);
      const fraction = `.${String(nanos).padStart(9, "0")}`;
      const zone = `${offset < 0 ? "-" : "+"}${two(Math.floor(Math.abs(offset) / 60))}:${two(Math.abs(offset) % 60)}`;
      for (const written of [zone, zone.replace(":", "")])
        expect(parseInstant(clock(offset) + fraction + written)).toBe(`${clock(0)}${fraction.replace(/\.?0*$/, "")}Z`);
    }));
});

describe("templates", () => {
  const pieces = ["${", "$${", "$", "{", "}", '"', "'", "\\", "vars.a", "1", "+", "[", "]", "/", "0", "x"];
  const render = (text, vars = { a: "A" }) => renderTemplate(text, { vars, tenant: {}, meter: new Meter() });

  test("noise is refused, or renders", () =>
    holds(
      fc.oneof(
        noise(pieces),
        noise(pieces).map((text) => `\${${text}}`),
      ),
      (text) => {
        const checked = read((given) => checkTemplate(given) ?? true, text);
        const rendered = read(render, text);
        if (!checked) expect(rendered).toBeUndefined();
      },
    ));

  test("escaped text stays text", () =>
    holds(noise(pieces), (text) => void expect(render(escapeTemplate(text))).toBe(text)));

  test("a value is never read as a template", () =>
    holds(noise(pieces), (a) => void expect(render("<${vars.a}|${vars.a}>", { a })).toBe(`<${a}|${a}>`)));

  test("braces and quotes inside a string do not end the expression", () =>
    holds(textOf(pieces), (text) => {
      const source = `{"k": ${JSON.stringify(text)}}.k`;
      expect(parseTemplate(`a\${${source}}b`)).toEqual(["a", { source }, "b"]);
      expect(render(`a\${${source}}b`)).toBe(`a${text}b`);
    }));
});

describe("subjects", () => {
  const filter = fc
    .tuple(fc.array(fc.constantFrom("a", "b", "*"), { maxLength: 2 }), fc.constantFrom("a", "b", "*", ">"))
    .map(([head, last]) => [...head, last].join("."));
  /** Enough literal subjects to tell any two of those filters apart. */
  const longer = (subjects) => subjects.flatMap((subject) => [..."abc"].map((token) => `${subject}.${token}`));
  const one = [..."abc"];
  const subjects = [one, longer(one), longer(longer(one)), longer(longer(longer(one)))].flat();
  const matched = (text) => {
    const pattern = new RegExp(`^${text.replaceAll(".", "\\.").replaceAll("*", "[^.]+").replace(">", ".+")}$`);
    return subjects.filter((subject) => pattern.test(subject));
  };

  test("a filter is valid exactly when the grammar says so", () =>
    holds(noise(["a", "bc", ".", ".", "*", ">", "\t"]), (text) => {
      const valid = /^((?!>\.)[^.\s\p{Cc}]+\.)*[^.\s\p{Cc}]+$/u.test(text);
      expect(subjectFault(text) === undefined).toBe(valid);
    }));

  test("overlapping and covering agree with the subjects that match", () =>
    holds(filter, filter, (a, b) => {
      const [ofA, ofB] = [matched(a), matched(b)];
      expect(subjectsOverlap(a, b)).toBe(ofB.some((subject) => ofA.includes(subject)));
      expect(subjectCovers(a, b)).toBe(ofB.every((subject) => ofA.includes(subject)));
    }));

  test("the index finds each overlap once", () =>
    holds(fc.array(filter), filter, (filters, wanted) => {
      const index = new SubjectIndex();
      for (const [at, each] of filters.entries()) index.add(each, at);
      const found = [...index.overlapping(wanted)].map(({ owner }) => owner).sort((a, b) => a - b);
      expect(found).toEqual([...filters.keys()].filter((at) => subjectsOverlap(filters[at], wanted)));
    }));
});

test("globs agree with regular expressions", () =>
  holds(textOf([..."aab**?.[\\"], 5), textOf([..."aaab*?.[\\\n"], 5), (glob, text) => {
    const source = glob.replace(
      /./g,
      (character) => ({ "*": ".*", "?": ".", a: "a", b: "b" })[character] ?? `\\${character}`,
    );
    expect(matchesGlob(glob, text)).toBe(new RegExp(`^${source}$`, "s").test(text));
  }));

describe("JSON", () => {
  const long = "9007199254740993";
  const text = fc.oneof(textOf(['"', "\\", ":", ",", "n", "s", long, " ", "\u2028"]), fc.string({ unit: "binary" }));
  const nearTheEdge = fc.bigInt(-3n, 3n).chain((step) => fc.constantFrom(2n ** 53n + step, -(2n ** 53n) + step));
  const integer = fc.oneof(fc.bigInt(-MAX_INT64 - 1n, 2n ** 64n - 1n), nearTheEdge).map(toInt);
  const fraction = fc.double({ noNaN: true, min: -1e15, max: 1e15 }).map((value) => value + 0);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(integer, fraction, text, fc.boolean(), fc.constant(null)),
      fc.array(tie("value"), { maxLength: 4 }),
      fc
        .array(fc.tuple(fc.oneof(text, fc.constant("__proto__")), tie("value")), { maxLength: 4 })
        .map(Object.fromEntries),
    ),
  }));

  test("every value comes back exactly, however it is indented", () =>
    holds(value, fc.nat(2), (given, indent) => void expect(parseJson(stringifyJson(given, indent))).toEqual(given)));

  test("a long integer is found behind any number of other values, and never inside a string", () =>
    holds(fc.nat(450), int64, (count, integer) => {
      const given = [...Array(count).fill(`:${integer},`), toInt(integer), { a: [1.5, toInt(-integer)] }];
      expect(parseJson(stringifyJson(given))).toEqual(given);
    }));

  test("a string never passes for an integer, even if it is the mark that stands in for them", () => {
    vi.spyOn(Math, "random").mockReturnValueOnce(0.5);
    expect(stringifyJson({ 0.5: ["0.5", 2n ** 63n] })).toBe('{"0.5":["0.5",9223372036854775808]}');
  });

  test("noise is read as JSON.parse reads it, but for the digits that it would lose", () =>
    holds(noise([long, long, "-", ".", "e", "0", '"', "\\", "[", "]", ",", '{"a":', "}"]), (given) => {
      const outcome = (parse) => {
        try {
          return JSON.stringify(parse(given), (_key, item) => (typeof item === "bigint" ? Number(item) : item));
        } catch (error) {
          return error.name;
        }
      };
      expect(outcome(parseJson)).toBe(outcome(JSON.parse));
    }));
});
