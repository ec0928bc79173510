import * as z from "zod";
import { directoryPositions } from "../../answers/scan/directory-answers.ts";
import { requireDirectory } from "../../answers/scan/folder.ts";
import { streamsOf } from "../../answers/scan/streams.ts";
import { defineTool, type Tool } from "../tool.ts";

const streamInput = z.object({ stream_id: z.string() });

export const streamTools: Tool[] = [
  defineTool({
    name: "stream_start",
    toolsets: ["zoom"],
    description:
      "Start get_important_positions for a large directory in the background. Returns a stream_id for stream_poll at once.",
    input: z.object({
      directory: z.string().min(1),
      min_coefficient: z.number().min(0).max(20).default(0.3),
      limit: z.int().min(1).max(100).default(20),
      batch_size: z.int().min(10).max(500).default(50),
    }),
    effect: "state",
    run({ directory, min_coefficient: minCoefficient, limit, batch_size }, { agent }) {
      const path = agent.resolve(directory);
      requireDirectory(path);
      const streams = agent.service(streamsOf);
      return {
        stream_id: streams.start(
          (options) => directoryPositions({ ...options, agent }, path, { minCoefficient, limit }),
          batch_size,
        ),
      };
    },
  }),
  defineTool({
    name: "stream_poll",
    toolsets: ["zoom"],
    description:
      "A stream's progress, then its peaks in batches, strongest first. Poll until complete is true. Lines are 0-indexed.",
    input: streamInput,
    effect: "state",
    run: ({ stream_id }, { agent, caveats }) => agent.service(streamsOf).poll(stream_id, caveats),
  }),
  defineTool({
    name: "stream_close",
    toolsets: ["zoom"],
    description: "Stop a stream's scan and drop its results.",
    input: streamInput,
    effect: "state",
    run({ stream_id }, { agent }) {
      agent.service(streamsOf).close(stream_id);
      return { acknowledged: true };
    },
  }),
];
