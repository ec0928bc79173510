import { expect, test } from "vitest";
import { requireSymbol, searchSymbols } from "../../../server/graph/queries/search.ts";
import { graphFrom, put, readProject } from "../../support/marked-project.ts";

const { files } = readProject("routes");
const graph = await graphFrom(files);

/** Each route's full path, and then the tests that request it. */
function routesUnder(folder) {
  return graph
    .files()
    .filter((path) => path.startsWith(folder))
    .flatMap((path) => graph.symbolsIn(path).filter(({ kind }) => kind === "route"))
    .map(({ id }) =>
      [graph.symbol(id).signature, ...graph.edgesTo(id).map(({ from }) => from.split("#")[1])].join(" ← "),
    );
}

test.each([
  [
    "express",
    "GET /health",
    "GET /api/users/:id ← shows one",
    "GET /api/users/me ← shows me",
    "GET /api/users/:id/posts",
    "POST /api/users/:id/posts ← posts",
  ],
  ["nest", "GET /v2/cats/:id", "POST /v2/cats"],
  ["fast", "PUT /api/v1/feeds/{id}/refresh ← test_refresh", "GET /api/v1/feeds/ ← test_index"],
  ["carts", "GET /cart/<int:id>", "POST /cart/<int:id>"],
  ["dj", "ANY /blog/<int:pk>/edit/ ← test_edit", "ANY /blog/tags/<tag>/ ← test_tag"],
  [
    "config",
    "GET /",
    "GET /stories",
    "GET /stories/:id",
    "POST /stories/:id/upvote ← upvotes",
    "POST /stories/:story_id/flag",
    "GET /admin/users(/:page) ← lists people",
  ],
  ["spring", "GET /owners/{id} ← OwnersTest.shows", "GET /owners/by/{id}", "POST /owners"],
  [
    "go",
    "GET /public",
    "POST /private/keys/:id",
    "DELETE /files/{path...} ← TestFile",
    "ANY /chi/",
    "PUT /v1/feeds/{id:[0-9]+} ← TestFeed",
    "GET /chi/jobs/{id}",
  ],
])("the routes of %s have their prefixes and their tests", (folder, ...routes) => {
  expect(routesUnder(folder)).toEqual(routes);
});

test.each(["PUT /api/v1/feeds/{id}/refresh", "/api/v1/feeds/:feed/refresh", "put /api/v1/feeds/12/refresh"])(
  "%s names a route",
  (given) => {
    const { id, name } = requireSymbol(graph, given);
    expect([id, name]).toEqual(["fast/feeds.py#PUT /{id}/refresh", "PUT /api/v1/feeds/{id}/refresh"]);
    expect(graph.edgesFrom(id)).toMatchObject([{ to: "fast/feeds.py#refresh", kind: "calls" }]);
    expect(graph.edgesTo(id)).toMatchObject([{ resolution: "inferred", line: 3 }]);
  },
);

test("a part of a path finds routes", () => {
  expect(searchSymbols(graph, "POST /stories").map(({ name }) => name)).toEqual([
    "POST /stories/:id/upvote",
    "POST /stories/:story_id/flag",
  ]);
});

test("a prefix follows an edit in another file", async () => {
  const edited = await graphFrom(files);
  const name = () => edited.symbol("express/users.js#GET /me").name;
  expect(name()).toBe("GET /api/users/me");
  await put(edited, "express/app.js", files["express/app.js"].replace('"/api"', '"/v3"'));
  expect(name()).toBe("GET /v3/users/me");
});
