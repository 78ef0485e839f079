import type {
  ApplicationCommandOptionType,
  ButtonStyle,
  ChannelType,
  ComponentType,
  InteractionResponseType,
  InteractionType,
  MessageFlags,
  RESTJSONErrorCodes,
} from "discord-api-types/v10";

// The compiler checks these numbers against Discord's published types, which are too large to load for so few values.

export const PING: InteractionType.Ping = 1;
export const COMMAND: InteractionType.ApplicationCommand = 2;
export const COMPONENT: InteractionType.MessageComponent = 3;
export const AUTOCOMPLETE: InteractionType.ApplicationCommandAutocomplete = 4;

export const PONG: InteractionResponseType.Pong = 1;
export const REPLY: InteractionResponseType.ChannelMessageWithSource = 4;
export const DEFERRED_REPLY: InteractionResponseType.DeferredChannelMessageWithSource = 5;
export const CHOICES: InteractionResponseType.ApplicationCommandAutocompleteResult = 8;
export const EPHEMERAL: MessageFlags.Ephemeral = 64;

export const ROW: ComponentType.ActionRow = 1;
export const BUTTON: ComponentType.Button = 2;
export const PRIMARY: ButtonStyle.Primary = 1;
export const SECONDARY: ButtonStyle.Secondary = 2;
export const LINK: ButtonStyle.Link = 5;

export const TEXT_OPTION: ApplicationCommandOptionType.String = 3;
export const INTEGER_OPTION: ApplicationCommandOptionType.Integer = 4;

export const THREADS: ChannelType[] = [10, 11, 12];
export const CHANNELS_WITHOUT_MESSAGES = new Map<ChannelType, string>([
  [4 satisfies ChannelType.GuildCategory, "a category"],
  [14 satisfies ChannelType.GuildDirectory, "a directory"],
  [15 satisfies ChannelType.GuildForum, "a forum"],
  [16 satisfies ChannelType.GuildMedia, "a media channel"],
]);

export const TOO_MANY_EDITS: RESTJSONErrorCodes.MaximumNumberOfEditsToMessagesOlderThanOneHourReached = 30_046;
export const UNKNOWN_CHANNEL: RESTJSONErrorCodes.UnknownChannel = 10_003;
export const UNKNOWN_MESSAGE: RESTJSONErrorCodes.UnknownMessage = 10_008;

export const MAX_CONTENT_LENGTH = 2000;
export const MAX_CHOICES = 25;
