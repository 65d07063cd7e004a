import { isObject, type Json, type JsonObject, valueAt } from '../../protocol/json';
import { percentDecoded } from '../decodings';
import { brokenAssertion } from './assertions';
import type { Patterns } from './patterns';

/** Thrown when a check cannot go on. */
export class Unchecked extends Error {}

/** Enough for a megabyte of ordinary input. Validator libraries have no such bound, which is why none is used. */
const BUDGET = 1_500_000;
const DEEPEST = 256;
const MOST_VIOLATIONS = 16;
const UNSUPPORTED = ['$dynamicRef', '$recursiveRef', 'unevaluatedProperties', 'unevaluatedItems'];

type Step = string | number;
const NONE: JsonObject = {};
const listOf = (value: Json | undefined) => (Array.isArray(value) ? value : []);
const mapOf = (value: Json | undefined) => (isObject(value) ? value : NONE);

/** One run of JSON Schema (drafts 4 to 2020-12) over one input, within a budget of steps. */
export class Check {
  readonly violations: { keyword: string; steps: Step[] }[] = [];
  /** Whether a keyword had to be passed over. */
  skipped = false;
  readonly #root: Json;
  readonly #patterns: Patterns;
  readonly #steps: Step[] = [];
  #budget = BUDGET;
  #depth = 0;
  /** Above zero while a branch is only tried, so that its failures are no violations. */
  #trials = 0;
  #failures = 0;

  constructor(root: Json, patterns: Patterns) {
    this.#root = root;
    this.#patterns = patterns;
  }

  run(input: Json): void {
    this.#check(input, this.#root, 'not');
  }

  readonly #spend = (steps: number): void => {
    this.#budget -= steps;
    if (this.#budget < 0) throw new Unchecked();
  };

  #fail(keyword: string, step?: Step): void {
    this.#failures++;
    if (this.#trials > 0) return;
    this.violations.push({ keyword, steps: step === undefined ? [...this.#steps] : [...this.#steps, step] });
    if (this.violations.length >= MOST_VIOLATIONS) throw new Unchecked();
  }

  #skip(): void {
    // Within a trial, a guess could turn into a false violation by way of `not` or `oneOf`.
    if (this.#trials > 0) throw new Unchecked();
    this.skipped = true;
  }

  #fits(value: Json, schema: Json | undefined): boolean {
    const before = this.#failures;
    this.#trials++;
    this.#check(value, schema, 'not');
    this.#trials--;
    const fits = this.#failures === before;
    this.#failures = before;
    return fits;
  }

  #matches(pattern: string, text: string): boolean | undefined {
    const matches = this.#patterns.test(pattern, text, this.#spend);
    if (matches === undefined) this.#skip();
    return matches;
  }

  #child(step: Step, value: Json, schema: Json | undefined, keyword: string): void {
    this.#steps.push(step);
    this.#check(value, schema, keyword);
    this.#steps.pop();
  }

  /** `keyword` is what to blame if the schema is `false`. */
  #check(value: Json, schema: Json | undefined, keyword: string): void {
    this.#spend(1);
    if (schema === false) this.#fail(keyword);
    if (!isObject(schema)) return;
    if (++this.#depth > DEEPEST) throw new Unchecked();
    const broken = brokenAssertion(value, schema, this.#spend);
    if (broken) this.#fail(broken);
    else {
      if (Array.isArray(value)) this.#checkList(value, schema);
      else if (isObject(value)) this.#checkObject(value, schema);
      else if (typeof value === 'string' && typeof schema.pattern === 'string') {
        if (this.#matches(schema.pattern, value) === false) this.#fail('pattern');
      }
      this.#checkCombined(value, schema);
    }
    this.#depth--;
  }

  #checkCombined(value: Json, schema: JsonObject): void {
    const { $ref, anyOf, oneOf } = schema;
    if (typeof $ref === 'string') {
      this.#spend(4 + $ref.length / 4);
      const target = /^#(?:\/|$)/.test($ref)
        ? valueAt(this.#root, percentDecoded($ref.slice(1).replaceAll('+', '%2B')))
        : undefined;
      if (target === undefined) this.#skip();
      else this.#check(value, target, 'not');
    }
    if (UNSUPPORTED.some((name) => schema[name] !== undefined)) this.#skip();
    for (const part of listOf(schema.allOf)) this.#check(value, part, 'allOf');
    if (Array.isArray(anyOf) && !anyOf.some((part) => this.#fits(value, part))) this.#fail('anyOf');
    if (Array.isArray(oneOf) && oneOf.filter((part) => this.#fits(value, part)).length !== 1) this.#fail('oneOf');
    if (schema.not !== undefined && this.#fits(value, schema.not)) this.#fail('not');
    if (schema.if !== undefined) this.#check(value, this.#fits(value, schema.if) ? schema.then : schema.else, 'if');
  }

  #checkList(items: Json[], schema: JsonObject): void {
    const first = listOf(schema.prefixItems ?? schema.items);
    const rest = Array.isArray(schema.items) ? schema.additionalItems : schema.items;
    for (const [at, item] of items.entries()) this.#child(at, item, first[at] ?? rest, 'items');
    if (schema.contains === undefined) return;
    const count = items.filter((item) => this.#fits(item, schema.contains)).length;
    const { minContains: least, maxContains: most } = schema;
    if (count < (typeof least === 'number' ? least : 1) || (typeof most === 'number' && count > most)) {
      this.#fail('contains');
    }
  }

  #require(object: JsonObject, names: Json | undefined): void {
    this.#spend(listOf(names).length);
    for (const name of listOf(names)) {
      if (typeof name === 'string' && !Object.hasOwn(object, name)) this.#fail('required', name);
    }
  }

  #checkObject(object: JsonObject, schema: JsonObject): void {
    this.#require(object, schema.required);
    const properties = mapOf(schema.properties);
    const patterns = Object.entries(mapOf(schema.patternProperties));
    const dependents = [schema.dependencies, schema.dependentRequired, schema.dependentSchemas].filter(isObject);
    this.#spend(patterns.length);
    for (const [name, value] of Object.entries(object)) {
      this.#spend(1 + patterns.length);
      let known = Object.hasOwn(properties, name);
      if (known) this.#child(name, value, properties[name], 'properties');
      for (const [pattern, part] of patterns) {
        const matches = this.#matches(pattern, name);
        if (matches) this.#child(name, value, part, 'patternProperties');
        known ||= matches !== false;
      }
      if (!known) this.#child(name, value, schema.additionalProperties, 'additionalProperties');
      if (schema.propertyNames !== undefined && !this.#fits(name, schema.propertyNames)) this.#fail('propertyNames');
      for (const dependent of dependents.filter((map) => Object.hasOwn(map, name))) {
        this.#require(object, dependent[name]);
        this.#check(object, dependent[name], 'dependencies');
      }
    }
  }
}
