import type { Assertion, Passkey } from '../protocol/assertion';
import type { Command, CommandOf } from '../protocol/panel-commands';

/**
 * Asks for the passkey, if one is enrolled, and gives the assertion for the log. It fails if an admin requires one and
 * there is none. The first time it throws, which sends the panel a challenge; the panel then repeats the command.
 * So call it before changing anything.
 * The assertion is bound to `subjects`, by default to the digest of the command. `newKey` is asked for
 * where none is enrolled yet.
 */
export type Confirm = (subjects?: string[], newKey?: Passkey) => Promise<Assertion | undefined>;

/** A handler's value goes to the panel as JSON. */
export type Handlers<T extends Command['type']> = {
  [K in T]: (command: CommandOf<K>, confirm: Confirm) => unknown;
};

/** A command that cannot be carried out. `message` is a sentence for the person. */
export class CommandError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
