import { Arg, Authorized, Ctx, Mutation, Query, Resolver } from "type-graphql";
import { clubOverview, updateClub, type ClubOverview } from "../../domain/club/club.ts";
import type { BackupCopies } from "../../domain/club/daily-backups.ts";
import { backupCopies } from "../../domain/club/daily-backups.ts";
import type { ServiceStatus } from "../../domain/club/status.ts";
import { serviceStatuses } from "../../domain/club/status.ts";
import type { Scope } from "../../domain/core/scope.ts";
import { UpdateClubInput } from "./club.input.ts";
import { ClubSettingsType } from "./club.type.ts";
import { BackupCopiesType, ServiceStatusType } from "./status.type.ts";

@Resolver()
export class ClubResolver {
  @Authorized("ADMIN")
  @Query(() => ClubSettingsType, { description: "Admin. The club's settings." })
  clubSettings(@Ctx("scope") scope: Scope): Promise<ClubOverview> {
    return clubOverview(scope);
  }

  @Authorized("ADMIN")
  @Query(() => [ServiceStatusType], {
    description: "Admin. Whether mail, push, Discord, webhooks and backups are working.",
  })
  serviceStatuses(@Ctx("scope") scope: Scope): Promise<ServiceStatus[]> {
    return serviceStatuses(scope);
  }

  @Authorized("ADMIN")
  @Query(() => BackupCopiesType, { description: "Admin. When a backup last left the database's disk." })
  backupCopies(@Ctx("scope") scope: Scope): Promise<BackupCopies> {
    return backupCopies(scope);
  }

  @Authorized("ADMIN")
  @Mutation(() => ClubSettingsType, { description: "Admin. Changes the club's settings, on every server." })
  updateClub(
    @Ctx("scope") scope: Scope,
    @Arg("input", () => UpdateClubInput, { description: "What to change." }) input: UpdateClubInput,
  ): Promise<ClubOverview> {
    return updateClub(scope, input);
  }
}
