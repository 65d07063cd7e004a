import { METHOD, type PageTask } from '../protocol/page-messages';
import type { Returned } from '../protocol/report';
import {
  AbortController,
  abort,
  apply,
  dispatch,
  parse,
  plainJson,
  signalOf,
  soon,
  TypeError,
  table,
} from './builtins';
import type { Channel } from './channel';
import { serveForms } from './forms';
import type { AttachedHooks } from './hooks';
import type { Libraries } from './libraries';
import { activityEvent, type Callback } from './model-context';
import type { Registry } from './registry';
import { settle } from './settle';
import { createStaging } from './staging';

/** Does what the gate asks, and decides nothing. */
export function serveGate(
  channel: Channel,
  registry: Registry,
  attached: AttachedHooks,
  libraries: Libraries,
  context: () => EventTarget | undefined,
): void {
  const controllers = table<AbortController>();
  const staging = createStaging();
  const forms = serveForms(channel, context);

  /** What the caller gave beside the input. The browser's objects stay in the gate's world, where their methods run. */
  function optionsOf({ call, options = '{}' }: Extract<PageTask, { do: 'execute' }>): object | undefined {
    if (call) return libraries.optionsOf(call);
    return parse(options, (_, value) =>
      value?.[METHOD] ? (...args: unknown[]) => libraries.ask({ type: 'method', method: value[METHOD], args }) : value,
    );
  }

  /** The callback is looked up now and run later, because the site may withdraw the tool in between. */
  function prepare(id: number, task: PageTask, signal: AbortSignal): () => unknown {
    switch (task.do) {
      case 'list':
        return () => libraries.list(task.json, task.own, signal);
      case 'submit':
        return () => forms.beginSubmit(id, task.timeStamp);
      case 'commit':
        return () => staging.commit(task.stage);
      case 'undo':
        return () => staging.undo(task.stage);
    }
    const { execute, hooks = 'name' in task ? attached[task.name] : undefined } = registry.get(task.tool ?? 0) ?? {};
    const callback = task.do === 'execute' ? execute : hooks?.[task.do];
    return () => {
      if (typeof callback !== 'function') throw new TypeError('Tool is gone');
      const input = parse(task.input);
      if (task.do === 'execute') return apply(callback, undefined, [input, { ...optionsOf(task), signal }]);
      const hook = () => apply(callback as Callback, hooks, [input]);
      return task.do === 'stage' ? staging.stage(id, hook) : hook();
    };
  }

  function start(id: number, task: PageTask): void {
    const controller = new AbortController();
    controllers[id] = controller;
    const work = prepare(id, task, signalOf(controller));
    const report = (returned: Returned) => {
      // A listing lasts until the gate aborts it.
      if (task.do !== 'list') delete controllers[id];
      channel.send({ type: 'done', id, returned });
    };
    // What a hook says is for Hatchway, and no result that the browser would have serialised.
    const run = () => settle(work, report, 'name' in task ? plainJson : undefined);
    // The site's code runs outside this event, or `window.event` would hand it the line.
    if (task.do === 'list' || task.do === 'submit') run();
    else soon(run);
  }

  channel.receive((message) => {
    switch (message.type) {
      case 'task':
        return start(message.id, message.task);
      case 'abort': {
        const controller = controllers[message.id];
        delete controllers[message.id];
        return controller && (message.now ? abort(controller) : soon(() => abort(controller)));
      }
      case 'drop':
        return soon(() => staging.drop(message.stage));
      case 'activity':
        return soon(() => dispatch(context() ?? window, activityEvent(message.event, message.name)));
      case 'registered':
        return registry.registered(message.tool, message.error);
      case 'answer':
        return libraries.answer(message.id, message.returned);
      case 'forms':
      case 'submitted':
      case 'form_ended':
        return forms.receive(message);
    }
  });
}
