// One part of the worker, which it loads for its first card.
export { preview } from './preview';
export { observe, recheck } from './recheck';
