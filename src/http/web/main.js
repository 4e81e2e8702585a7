// Starts the page. state.js has its model, actions.js and server.js change that, and each of the
// parts below draws itself from it.

import { resume } from "./actions.js";
import { startChart } from "./chart.js";
import { startCockpit } from "./cockpit.js";
import { startForm } from "./form.js";
import { startHeader } from "./header.js";
import { startMaps } from "./maps.js";
import { saveDraft, saveProgress } from "./memory.js";
import { startNearby } from "./nearby.js";
import { watchServer } from "./server.js";
import { watch } from "./state.js";
import { startStops } from "./stops.js";
import { startSummary } from "./summary.js";
import { startTable } from "./table.js";
import { startTrouble } from "./trouble.js";

resume();
addEventListener("popstate", resume);
watch(["draft", "flight"], saveDraft);
watch(["flight", "progress"], saveProgress);

startHeader();
startStops();
startForm();
startTrouble();
startSummary();
startCockpit();
startTable();
startChart();
startMaps();
startNearby();

watchServer();
