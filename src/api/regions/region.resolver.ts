import { Authorized, Ctx, Extensions, FieldResolver, Float, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import type { Scope } from "../../domain/core/scope.ts";
import {
  averageRank,
  findRegion,
  findRegionByName,
  listRegions,
  type Region,
} from "../../domain/regions/region-reads.ts";
import { createRegion, deleteRegion, MAX_REGIONS, renameRegion } from "../../domain/regions/regions.ts";
import { IdArg, TextArg } from "../../graphql/decorators.ts";
import { Public } from "../../graphql/guard.ts";
import { RegionType } from "./region.type.ts";

const NAME = 'Up to 60 characters. A blank one is read as "Nowhere".';

@Resolver(() => RegionType)
export class RegionResolver {
  @Public()
  @Extensions({ listSize: MAX_REGIONS })
  @Query(() => [RegionType], { description: "Public. Every region, the oldest first." })
  regions(@Ctx("scope") scope: Scope): Promise<Region[]> {
    return listRegions(scope);
  }

  @Public()
  @Query(() => RegionType, { nullable: true, description: "Public. One region." })
  region(@Ctx("scope") scope: Scope, @IdArg("The region's id.") id: string): Promise<Region | null> {
    return findRegion(scope, id);
  }

  @Public()
  @Query(() => RegionType, { nullable: true, description: "Public. The region of this name." })
  regionByName(
    @Ctx("scope") scope: Scope,
    @TextArg("name", "The whole name, in any case.") name: string,
  ): Promise<Region | null> {
    return findRegionByName(scope, name);
  }

  @Authorized("ADMIN")
  @Mutation(() => RegionType, { description: "Adds a region. For admins." })
  createRegion(@Ctx("scope") scope: Scope, @TextArg("name", NAME) name: string): Promise<Region> {
    return createRegion(scope, name);
  }

  @Authorized("ADMIN")
  @Mutation(() => RegionType, { description: "Gives a region another name. For admins." })
  renameRegion(
    @Ctx("scope") scope: Scope,
    @IdArg("The region's id.") id: string,
    @TextArg("name", NAME) name: string,
  ): Promise<Region> {
    return renameRegion(scope, id, name);
  }

  @Authorized("ADMIN")
  @Mutation(() => ID, {
    description: "Deletes a region that has no players and no quests, and returns its id. For admins.",
  })
  deleteRegion(@Ctx("scope") scope: Scope, @IdArg("The region's id.") id: string): Promise<number> {
    return deleteRegion(scope, id);
  }

  @FieldResolver(() => Float, {
    description: "Their mean rank to two decimals, with halves rounded up; 0 if there are none.",
  })
  averageRank(@Root() region: Region): number {
    return averageRank(region);
  }
}
