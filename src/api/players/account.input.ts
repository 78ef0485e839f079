import { Field, ID, InputType } from "type-graphql";
import type { z } from "zod";
import type { profileChanges } from "../../domain/players/account.ts";
import type { signUpInput } from "../../domain/players/sign-up.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";
import { TimeZone } from "../../graphql/scalars.ts";

@InputType({ description: "A new account." })
export class SignUpInput implements OnlyFieldsOf<z.input<typeof signUpInput>, SignUpInput> {
  @Field(() => String, { description: "The name to show, up to 100 characters." })
  name!: string;

  @Field(() => String, {
    description:
      "2 to 40 characters in any script, with no `@` and no mix of look-alike scripts. It must not look like another's.",
  })
  username!: string;

  @Field(() => String, {
    description: "Logs in as the username does. Where e-mail is on, it gets a link to verify it.",
  })
  email!: string;

  @Field(() => String, { description: "8 to 256 characters." })
  password!: string;

  @Field(() => String, {
    nullable: true,
    description: "From the admins, when `About.signUpNeedsCode` is true, or from an invitation.",
  })
  code?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "A word to the admins, up to 2,000 characters, as where joining is by approval.",
  })
  introduction?: string | null;

  @Field(() => Boolean, { defaultValue: false, description: "Lets all members read the e-mail address." })
  showsEmail!: boolean;

  @Field(() => TimeZone, { nullable: true, description: "The default for the player's sessions; UTC if omitted." })
  timeZone?: string | null;

  @Field(() => ID, {
    nullable: true,
    description: "A home region, from `regions`. With none, the club's only one, if it has just one.",
  })
  regionId?: string | null;
}

@InputType({ description: "Changes to the caller's profile. What is omitted stays as it is." })
export class UpdateProfileInput implements OnlyFieldsOf<z.input<typeof profileChanges>, UpdateProfileInput> {
  @Field(() => String, { nullable: true, description: "The name to show, up to 100 characters." })
  name?: string | null;

  @Field(() => String, {
    nullable: true,
    description: "Up to 500 characters, which every member sees. Null clears it.",
  })
  bio?: string | null;

  @Field(() => String, { nullable: true, description: "Under the same rules as at sign-up." })
  username?: string | null;

  @Field(() => Boolean, { nullable: true, description: "Lets all members read the e-mail address." })
  showsEmail?: boolean | null;

  @Field(() => Boolean, {
    nullable: true,
    description: "Keeps other members from listing the coming sessions of the caller.",
  })
  hidesComingSessions?: boolean | null;

  @Field(() => TimeZone, { nullable: true, description: "The default for new sessions. Existing ones keep theirs." })
  timeZone?: string | null;

  @Field(() => ID, { nullable: true, description: "Another home region, or null for none." })
  regionId?: string | null;
}
