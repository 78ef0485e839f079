import type {
  APIApplicationCommandOptionChoice,
  RESTPostAPIChatInputApplicationCommandsJSONBody,
} from "discord-api-types/v10";
import type { Scope } from "../../domain/core/scope.ts";
import type { Message } from "./session-message.ts";

/** Holds the options that were given, by name. */
export type Options = Partial<Record<string, string>>;

export type Choice = APIApplicationCommandOptionChoice<string>;

export interface Command {
  definition: RESTPostAPIChatInputApplicationCommandsJSONBody;
  run(scope: Scope, options: Options): Promise<Message>;
  /** Suggests values for the option in which the player is typing. */
  suggest?(scope: Scope, option: string, typed: string): Promise<Choice[]>;
}
