import { SetupError } from "../../common/errors.ts";

/** Apart from the lock, so that catching it does not load the lock's addon. */
export class DirectoryInUse extends SetupError {}
