import { expect, test } from "vitest";
import * as op from "../support/generated/operations.ts";
import { startHall } from "../support/hall.ts";
import { guildhall } from "../support/process.ts";

test("the operator makes an admin and a reset code from the command line", async () => {
  const hall = await startHall();
  // The command runs on the machine's clock.
  hall.time.now = new Date();
  const ada = await hall.player("Ada");
  await hall.app.stop();
  expect(await guildhall(["admin", "grant", "bob"], hall.env)).toEqual({
    code: 1,
    output: "No player has the username bob.\n",
  });
  expect(await guildhall(["admin", "grant", "ADA"], hall.env)).toEqual({ code: 0, output: "Ada is an admin.\n" });
  const [, code] = /hour: (\S+)/.exec((await guildhall(["admin", "reset-password", "ada"], hall.env)).output);

  await hall.start();
  expect((await ada.ok(op.Me)).role).toBe("ADMIN");
  expect((await hall.guest.ok(op.ResetPassword, { code, password: "a new password" })).player.id).toBe(ada.id);
});
