// These are whole objects as Discord sends them. The stand-in checks them against Discord's published types too.

export const APPLICATION_ID = "1100000000000000001";
export const CHANNEL_ID = "1200000000000000002";
export const GUILD_ID = "1300000000000000003";
const TIME = "2027-03-01T12:00:00.000000+00:00";

let serial = 0n;

/** An id holds the time at which it was made, and is too large for a JavaScript number. */
export const snowflake = (time = new Date(TIME)) =>
  String((BigInt(time.getTime() - 1_420_070_400_000) << 22n) + ++serial);

export function discordUser(username: string, fields = {}) {
  const email = `${username}@example.org`;
  return {
    id: snowflake(),
    username,
    discriminator: "0",
    global_name: null,
    avatar: null,
    email,
    verified: true,
    ...fields,
  };
}

export function postedMessage(fields) {
  return {
    id: snowflake(),
    type: 0,
    channel_id: CHANNEL_ID,
    author: {
      id: APPLICATION_ID,
      username: "Guildhall",
      discriminator: "1234",
      global_name: null,
      avatar: null,
      bot: true,
    },
    timestamp: TIME,
    edited_timestamp: null,
    tts: false,
    mention_everyone: false,
    mentions: [],
    mention_roles: [],
    attachments: [],
    embeds: [],
    pinned: false,
    ...fields,
  };
}

/** In a server the sender is a member, and in a direct message a user. */
export function interactionOf({ email: _email, verified: _verified, ...user }, fields, { isDirect = false } = {}) {
  const member = { user, roles: [], joined_at: TIME, deaf: false, mute: false, flags: 0, permissions: "2147486720" };
  return {
    id: snowflake(),
    application_id: APPLICATION_ID,
    token: `interaction-${snowflake()}`,
    version: 1,
    channel: { id: CHANNEL_ID, type: isDirect ? 1 : 0 },
    channel_id: CHANNEL_ID,
    app_permissions: "3072",
    locale: "en-GB",
    entitlements: [],
    authorizing_integration_owners: { 0: isDirect ? "0" : GUILD_ID },
    context: isDirect ? 1 : 0,
    attachment_size_limit: 10_485_760,
    ...(isDirect ? { user } : { guild_id: GUILD_ID, member }),
    ...fields,
  };
}
