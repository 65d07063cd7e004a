import { ensure, toCents } from '../shop/records.js';

export const text = (description) => ({ type: 'string', minLength: 1, maxLength: 2000, description });
export const count = (description, minimum = 1) => ({ type: 'integer', minimum, maximum: 10_000, description });
export const money = (description) => ({ type: 'number', minimum: 0, maximum: 100_000, description });
export const choice = (description, values) => ({ type: 'string', enum: values, description });
export const optional = (field) => ({ ...field, optional: true });

const id = (what, example) => ({ ...text(`${what}, such as ${example}`), examples: [example] });

export const customer_id = id('Customer id', 'CUS-101');
export const order_id = id('Order id', 'ORD-1042');
export const sku = id('Product SKU', 'SKU-101');
export const shipment_id = id('Shipment id', 'SHP-105');
export const return_id = id('Return id', 'RET-101');
export const purchase_id = id('Purchase order id', 'PO-101');
export const ticket_id = id('Ticket id', 'TIC-103');
export const refund_id = id('Refund id', 'RF-1037-1');
export const code = { ...id('Discount code', 'WELCOME10'), pattern: '^[A-Z][A-Z0-9]{2,19}$' };
export const email = { ...id('Email address', 'someone@example.com'), pattern: '^[^@ ]+@[^@ ]+$' };
export const method = choice('Shipping method', ['standard', 'express']);

export function schemaOf(fields) {
  const entries = Object.entries(fields);
  return {
    type: 'object',
    properties: Object.fromEntries(entries.map(([name, { optional: _, ...schema }]) => [name, schema])),
    required: entries.filter(([, field]) => !field.optional).map(([name]) => name),
  };
}

/** The browser does not check input against the schema, so the shop does. Gives the known fields only. */
export function parseInput(fields, input) {
  const given = Object.entries(fields).filter(([name, field]) => !field.optional || input?.[name] !== undefined);
  return Object.fromEntries(
    given.map(([name, field]) => {
      const value = input?.[name];
      ensure(value !== undefined, `${name} is missing.`, { code: 'bad_input' });
      ensure(fits(field, value), `${name} must be ${expected(field)}.`, { code: 'bad_input' });
      return [name, field.type === 'number' ? toCents(value) : value];
    }),
  );
}

function fits(field, value) {
  if (field.enum) return field.enum.includes(value);
  if (field.type !== 'string') {
    const isNumber = field.type === 'integer' ? Number.isInteger(value) : Number.isFinite(value);
    return isNumber && value >= field.minimum && value <= field.maximum;
  }
  if (typeof value !== 'string' || value.length < field.minLength || value.length > field.maxLength) return false;
  return !field.pattern || new RegExp(field.pattern).test(value);
}

function expected(field) {
  if (field.enum) return `one of ${field.enum.join(', ')}`;
  if (field.pattern) return `text like ${field.examples[0]}`;
  if (field.type === 'string') return `text of ${field.minLength} to ${field.maxLength} characters`;
  return `a ${field.type === 'integer' ? 'whole ' : ''}number from ${field.minimum} to ${field.maximum}`;
}
