import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { threadCode } from "@sparquet/connectors";
import { serveJobs } from "@sparquet/engine";

serveJobs(parentPort as MessagePort, workerData, threadCode);
