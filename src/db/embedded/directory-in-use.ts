import { SetupError } from "../../common/errors.ts";

/** This has its own file, so that catching it does not load the lock's native addon. */
export class DirectoryInUse extends SetupError {}
