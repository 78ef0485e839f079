import { createPageLoader } from "../core/page-loader.ts";
import { scheduleList } from "./schedule.sql.ts";

export const pageOfSchedule = createPageLoader(scheduleList);
