import { Field, Int, ObjectType } from "type-graphql";
import type { Picture } from "../../domain/pictures/picture-reads.ts";
import { SIZES, type PictureSize } from "../../domain/pictures/picture-sizes.ts";
import { enumType } from "../../graphql/enum-type.ts";
import type { OnlyFieldsOf } from "../../graphql/only-fields-of.ts";

export const PictureSizeEnum = enumType<PictureSize>("PictureSize", "How large a picture's longer side is at most.", {
  SMALL: `${SIZES.SMALL} pixels, for a list.`,
  MEDIUM: `${SIZES.MEDIUM} pixels, for a card.`,
  LARGE: `${SIZES.LARGE} pixels, for the top of a page.`,
});

@ObjectType("Picture", { description: "Set one by sending its file to `PUT /pictures/<nodeId>`." })
export class PictureType implements OnlyFieldsOf<Picture, PictureType> {
  @Field(() => Int, { description: "Of its largest size, in pixels." })
  width!: number;

  @Field(() => Int, { description: "Of its largest size, in pixels." })
  height!: number;
}
