import { streamInput, streamStartInput } from "../../../protocol/tools/streams.ts";
import { directoryPositions } from "../../workspace/scan/directory-answers.ts";
import { requireDirectory } from "../../workspace/scan/sources.ts";
import { streamsOf } from "../../workspace/scan/streams.ts";
import { defineTool, type Tool } from "../tool.ts";

export const streamTools: Tool[] = [
  defineTool({
    name: "stream_start",
    toolset: "zoom",
    description:
      "Start get_important_positions for a large directory in the background. Returns a stream_id for stream_poll at once.",
    input: streamStartInput,
    effect: "state",
    run({ directory, min_coefficient: minCoefficient, limit, batch_size }, { agent }) {
      const path = agent.resolve(directory);
      requireDirectory(path);
      const streams = agent.service(streamsOf);
      return {
        stream_id: streams.start(
          (options) => directoryPositions(agent, path, { ...options, minCoefficient, limit }),
          batch_size,
        ),
      };
    },
  }),
  defineTool({
    name: "stream_poll",
    toolset: "zoom",
    description:
      "A stream's progress, then its peaks in batches, strongest first. Poll until complete is true. Lines are 0-indexed.",
    input: streamInput,
    effect: "state",
    run: ({ stream_id }, { agent }) => agent.service(streamsOf).poll(stream_id),
  }),
  defineTool({
    name: "stream_close",
    toolset: "zoom",
    description: "Stop a stream's scan and drop its results.",
    input: streamInput,
    effect: "state",
    run({ stream_id }, { agent }) {
      agent.service(streamsOf).close(stream_id);
      return { acknowledged: true };
    },
  }),
];
