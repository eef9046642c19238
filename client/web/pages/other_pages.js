// The pages that a first game does not need, and so does not wait for.
import { learnPage } from "./learn_page.js";
import { loginPage, profilePage, rankingsPage } from "./player_pages.js";
import { replayPage } from "./replay_page.js";
import { studyPage } from "./study_page.js";
import { tournamentPage } from "./tournament_page.js";
import { tournamentsPage } from "./tournaments_page.js";
import { wallPage } from "./wall_page.js";

/** @param {Model} model */
export const otherPages = (model) => ({
  replay: replayPage(model),
  study: studyPage(model),
  profile: profilePage(model),
  learn: learnPage(model),
  login: loginPage(model),
  rankings: rankingsPage(model),
  tournaments: tournamentsPage(model),
  tournament: tournamentPage(model),
  wall: wallPage(model),
});
