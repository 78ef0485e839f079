import type { ReactElement } from "react";
import { Route, Routes } from "react-router";
import { Missing } from "../ui/page.tsx";
import "./arcade.css";
import { LobbyPage } from "./lobby/lobby-page.tsx";
import { MatchPage } from "./match/match-page.tsx";

export function Arcade(): ReactElement {
  return (
    <Routes>
      <Route index element={<LobbyPage />} />
      <Route path="matches/:id" element={<MatchPage />} />
      <Route path="*" element={<Missing what="page" />} />
    </Routes>
  );
}
