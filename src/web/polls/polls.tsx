import type { ReactElement } from "react";
import { Route, Routes } from "react-router";
import { Missing } from "../ui/page.tsx";
import { NewPollPage } from "./new-poll-page.tsx";
import { PollPage } from "./poll-page.tsx";
import { PollsPage } from "./polls-page.tsx";
import "./polls.css";

export function Polls(): ReactElement {
  return (
    <Routes>
      <Route index element={<PollsPage />} />
      <Route path="new" element={<NewPollPage />} />
      <Route path=":id" element={<PollPage />} />
      <Route path="*" element={<Missing what="page" />} />
    </Routes>
  );
}
