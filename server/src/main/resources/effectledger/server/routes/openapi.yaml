openapi: 3.1.0
info:
  title: Effect Ledger
  version: 0.2.0
  description: >-
    Send a game's commands, and ask what was true in a match, why, and what would have happened otherwise. Match times are
    seconds since the match began. A list is a streamed array, or JSON Lines under `Accept: application/x-ndjson`. A server
    with no tokens needs none; otherwise each operation names the right that it needs. A token that is bound to a
    prefix of match ids is answered as if there were no other matches, and gets 403 for those and for the whole ledger.
security:
  - token: [read]
paths:
  /v1/rules:
    post:
      operationId: publishRules
      summary: Store a version of the rules, as the newest of its name.
      security: [{token: [publish]}]
      requestBody: {$ref: "#/components/requestBodies/Rules"}
      responses:
        "201": {description: Stored., content: {application/json: {schema: {$ref: "#/components/schemas/Published"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/rules/{rules}:
    get:
      operationId: getRules
      summary: One version of the rules, with includes resolved.
      parameters:
        - {name: rules, in: path, required: true, schema: {type: string}, description: "A SHA-256, or a name for its newest version."}
      responses:
        "200":
          description: Its name, version and hash, with the model under `rules`; or the model alone, in Avro.
          content: {application/json: {schema: {type: object}}, avro/binary: {}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/commands:
    post:
      operationId: sendCommands
      summary: Send commands, up to 16 MiB at a time.
      description: A 400 names the line, and a 409 a field that the ledger has not turned on; then none was taken. After a 503 some may have been; send them all again.
      security: [{token: [send]}]
      requestBody:
        required: true
        content:
          application/x-ndjson: {schema: {$ref: "#/components/schemas/Command"}}
          application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Command"}}}
      responses:
        "202":
          description: Kafka has them all.
          content:
            application/json:
              schema: {type: object, required: [accepted, receipt], properties: {accepted: {type: integer}, receipt: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/receipts/{receipt}:
    get:
      operationId: getReceipt
      summary: Whether the processor has dealt with every command of one request.
      security: [{token: [send]}]
      parameters:
        - {name: receipt, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/ofMatch"
      responses:
        "200":
          description: Once `decided`, each command is in an event, is a repeat, is in /v1/rejects, or waits behind the `gap` that its match shows.
          content:
            application/json:
              schema:
                type: object
                required: [decided, remaining]
                properties:
                  decided: {type: boolean}
                  remaining: {type: integer, description: "How many of the commands are not decided yet, and any of other senders that lie among them."}
                  rejected: {type: [integer, "null"], description: "How many were rejected, other senders' included unless `match` is given. Null until `decided`, and once they may have been trimmed."}
                  reasons: {type: [object, "null"], additionalProperties: {type: integer}, description: "The same by reason, such as conflict."}
        default: {$ref: "#/components/responses/Problem"}
  /v1/rejects:
    get:
      operationId: listRejects
      summary: What could not join a match, and why.
      parameters:
        - {$ref: "#/components/parameters/ofMatch"}
        - {name: receipt, in: query, schema: {type: array, items: {type: string}}, description: Only those that lie among these requests' commands.}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Oldest first within each partition.
          headers:
            Ledger-Trimmed-Before:
              description: Present if the list is cut. Rejects from before this time may have been trimmed from Kafka.
              schema: {type: string, format: date-time}
          content:
            application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Reject"}}}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/Reject"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches:
    get:
      operationId: listMatches
      summary: Matches, newest first.
      parameters:
        - {$ref: "#/components/parameters/player"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/rulesVersion"}
        - {$ref: "#/components/parameters/search"}
        - {$ref: "#/components/parameters/status"}
        - {$ref: "#/components/parameters/meta"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Gathered from every instance.
          content:
            application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Match"}}}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/Match"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/findings:
    get:
      operationId: listFindings
      summary: Findings, those of the newest match first.
      parameters:
        - {$ref: "#/components/parameters/player"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/rulesVersion"}
        - {$ref: "#/components/parameters/search"}
        - {$ref: "#/components/parameters/status"}
        - {$ref: "#/components/parameters/meta"}
        - {$ref: "#/components/parameters/ofMatch"}
        - {$ref: "#/components/parameters/suspect"}
        - {$ref: "#/components/parameters/findingKind"}
        - {$ref: "#/components/parameters/findingsAfter"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Gathered from every instance.
          content:
            application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Finding"}}}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/Finding"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/suspects:
    get:
      operationId: listSuspects
      summary: Every player of the matches that have ended, the most worth a review first.
      parameters:
        - {$ref: "#/components/parameters/player"}
        - {$ref: "#/components/parameters/since"}
        - {$ref: "#/components/parameters/until"}
        - {$ref: "#/components/parameters/rulesVersion"}
        - {$ref: "#/components/parameters/search"}
        - {$ref: "#/components/parameters/status"}
        - {$ref: "#/components/parameters/meta"}
        - {$ref: "#/components/parameters/limit"}
      responses:
        "200":
          description: Gathered from every instance. The filters choose the matches, and all of their players are compared.
          content:
            application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Suspect"}}}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/Suspect"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/players/{player}:
    get:
      operationId: getPlayer
      summary: A player's totals, their newest matches and the findings about them.
      parameters:
        - {name: player, in: path, required: true, schema: {type: string}, description: "The id, percent-encoded; or - to give it in the query."}
        - {name: player, in: query, schema: {type: string}, description: "The id, when the path has - in its place. It works for every id."}
        - {name: until, in: query, schema: {type: string}, description: "List only matches that began before this time. The totals stay whole."}
        - {name: limit, in: query, schema: {type: integer, minimum: 0, maximum: 1000, default: 20}, description: The length of each list.}
      responses:
        "200": {description: "Gathered from every instance.", content: {application/json: {schema: {$ref: "#/components/schemas/Player"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
    get:
      operationId: getMatch
      summary: A match at a glance.
      responses:
        "200": {description: "As far as it can be read back.", content: {application/json: {schema: {$ref: "#/components/schemas/Match"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/status:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
    get:
      operationId: getStatus
      summary: The same as the match itself.
      responses:
        "200": {description: "As far as it can be read back.", content: {application/json: {schema: {$ref: "#/components/schemas/Match"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/state:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
      - {$ref: "#/components/parameters/at"}
      - {$ref: "#/components/parameters/seq"}
      - {$ref: "#/components/parameters/actors"}
    get:
      operationId: getState
      summary: The state at a time or after an event; by default the last.
      responses:
        "200": {description: "Every living actor, or those asked for.", content: {application/json: {schema: {$ref: "#/components/schemas/State"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/events:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
      - {$ref: "#/components/parameters/from"}
      - {$ref: "#/components/parameters/to"}
      - {$ref: "#/components/parameters/actors"}
      - {name: type, in: query, schema: {type: array, items: {type: string}}, description: "Event types, in any letter case."}
      - {name: after, in: query, schema: {type: integer, minimum: 0}, description: "Only events after this seq. For the next page, give the last seq of this one."}
      - {name: back, in: query, schema: {type: integer, minimum: 0, maximum: 1000}, description: "Begin with so many of the events that fit up to after. They count towards the limit."}
      - {$ref: "#/components/parameters/limit"}
    get:
      operationId: listEvents
      summary: The ledger.
      responses:
        "200":
          description: In order.
          content:
            application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Event"}}}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/Event"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/commands:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
      - {$ref: "#/components/parameters/fromSeq"}
      - {$ref: "#/components/parameters/toSeq"}
    get:
      operationId: listCommands
      summary: The commands that the events carry.
      responses:
        "200":
          description: In order.
          content:
            application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Command"}}}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/Command"}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/digest:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
      - {$ref: "#/components/parameters/fromSeq"}
      - {$ref: "#/components/parameters/toSeq"}
    get:
      operationId: getDigest
      summary: The SHA-256 of those commands, in the hash chain's encoding.
      responses:
        "200": {description: "How many there are, and their digest.", content: {application/json: {schema: {type: object, properties: {commands: {type: integer}, sha256: {type: string}}}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/explain:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
      - {name: actor, in: query, schema: {type: string}, description: "With attribute: the value to explain."}
      - {name: attribute, in: query, schema: {type: string}, description: "With actor: the value to explain."}
      - {$ref: "#/components/parameters/at"}
      - {$ref: "#/components/parameters/seq"}
      - {$ref: "#/components/parameters/otherRules"}
    get:
      operationId: explain
      summary: Why a value is what it is or, given seq alone, how a hit was worked out.
      responses:
        "200": {description: "The derivation, or the working. For a recorded match, recorded has the game's own modifiers and writes.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: explainUnderRules
      summary: The same for a recorded match, with the working of the rules in the body, which are not published.
      requestBody: {$ref: "#/components/requestBodies/Rules"}
      responses:
        "200": {description: "The game's own modifiers and writes, and the rules' working.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/report:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
      - {$ref: "#/components/parameters/from"}
      - {$ref: "#/components/parameters/to"}
      - {name: credit, in: query, schema: {type: boolean, default: true}, description: "Whether to work out the credit for buffs, which runs the commands again."}
    get:
      operationId: report
      summary: Damage, healing, uptime, deaths, refusals and findings.
      responses:
        "200": {description: "For the window.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/verify:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
      - {name: expect-hash, in: query, schema: {type: string}, description: "The last hash, as kept elsewhere."}
    get:
      operationId: verify
      summary: Check the chain, run the commands again, and compare.
      responses:
        "200": {description: "The verdict, whichever it is.", content: {application/json: {schema: {$ref: "#/components/schemas/Verdict"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/checks:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
      - {$ref: "#/components/parameters/from"}
      - {$ref: "#/components/parameters/to"}
      - {name: outcome, in: query, schema: {enum: [agreed, differed, unchecked, nothing-to-check]}, description: "List only the commands that came to this."}
      - {name: effect, in: query, schema: {type: string}, description: "List only the commands about this effect."}
      - {name: after, in: query, schema: {type: integer, minimum: 0}, description: "Only commands after the event with this seq. For the next page, give the last seq of this one."}
      - {name: limit, in: query, schema: {type: integer, minimum: 0, maximum: 1000}, description: "The most commands to list; by default 1000."}
      - {$ref: "#/components/parameters/otherRules"}
    get:
      operationId: checks
      summary: Hold a recorded match against its own rules, or other published ones, command by command.
      responses:
        "200": {description: "How many commands were checked, in all and for each effect, and the commands asked for, each with its outcome and findings.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: checksUnderRules
      summary: The same under the rules in the body, which are not published.
      requestBody: {$ref: "#/components/requestBodies/Rules"}
      responses:
        "200": {description: "How many commands were checked, in all and for each effect, and the commands asked for, each with its outcome and findings.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/what-if:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
      - {$ref: "#/components/parameters/without"}
      - {$ref: "#/components/parameters/otherRules"}
      - {name: limit, in: query, schema: {type: integer, minimum: 0}, description: "The most items in each list; by default 1000."}
    get:
      operationId: whatIf
      summary: What would have changed without some commands, or under other published rules.
      responses:
        "200": {description: "The first divergence, the final differences, who lives or dies, and the balance of both runs. For a recorded match, coverage has the share that the rules decided again.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: whatIfUnderRules
      summary: The same under the rules in the body, which are not published.
      requestBody: {$ref: "#/components/requestBodies/Rules"}
      responses:
        "200": {description: "The first divergence, the final differences, who lives or dies, and the balance of both runs. For a recorded match, coverage has the share that the rules decided again.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/timeline:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
      - {$ref: "#/components/parameters/from"}
      - {$ref: "#/components/parameters/to"}
      - {$ref: "#/components/parameters/actors"}
      - {name: attribute, in: query, schema: {type: array, items: {type: string}}, description: "The attributes to draw."}
      - {name: pixels, in: query, schema: {type: integer, minimum: 0}, description: "The width to thin to, up to 8000; by default 1000."}
      - {name: skip-lanes, in: query, schema: {type: integer, minimum: 0}, description: "How many of each actor's lanes to pass over. An answer has at most 400, and its omitted says what it leaves out."}
      - {name: budget, in: query, schema: {type: integer, minimum: 0}, description: "The most events to index before answering. The answer's lastSeq says how far it reaches; ask again for more."}
      - {$ref: "#/components/parameters/without"}
      - {$ref: "#/components/parameters/otherRules"}
    get:
      operationId: timeline
      summary: What the viewer draws; with a change, what it would have drawn, and as unchangedLines the run that it is compared with.
      responses:
        "200": {description: "Lines, lanes and marks, thinned to the pixels with their extremes kept.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: timelineUnderRules
      summary: The same under the rules in the body.
      requestBody: {$ref: "#/components/requestBodies/Rules"}
      responses:
        "200": {description: "Lines, lanes and marks, thinned to the pixels with their extremes kept.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/fight:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
    get:
      operationId: downloadFight
      summary: The match as a self-contained fight file.
      responses:
        "200": {description: An Avro container., content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/matches/{match}/live:
    parameters:
      - {$ref: "#/components/parameters/match"}
      - {$ref: "#/components/parameters/matchInQuery"}
      - {name: after, in: query, schema: {type: integer, minimum: 0}, description: "The seq to go on from; by default the last."}
      - {name: Last-Event-ID, in: header, schema: {type: integer}, description: Takes the place of after.}
    get:
      operationId: follow
      summary: Follow a match as server-sent events.
      responses:
        "200":
          description: Each event as JSON, with its seq for an id. After the match ends comes one named `end`.
          content: {text/event-stream: {}}
        default: {$ref: "#/components/responses/Problem"}
  /v1/erasures:
    post:
      operationId: erase
      summary: Erase a player from the archive, history and the projections, on every instance.
      description: >-
        It cannot be undone, and can be sent again after any failure. A 200 does not mean that all is erased: see `complete`.
        A 409 says that archiving is off.
      security: [{token: [erase]}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [player]
              additionalProperties: false
              properties:
                player: {type: string}
                wholeMatches: {type: boolean, default: false, description: Delete the matches that cannot be redacted.}
                dryRun: {type: boolean, default: false, description: Only say what would be done.}
      responses:
        "200":
          description: What was done, or would be.
          content:
            application/json:
              schema:
                type: object
                required: [dryRun, complete, playerHeld, redacted, deleted, kept, matches, totals, kafka]
                properties:
                  dryRun: {type: boolean}
                  complete: {type: boolean, description: Whether no match that names the player was kept.}
                  playerHeld: {type: boolean}
                  redacted: {type: integer}
                  deleted: {type: integer}
                  kept: {type: integer}
                  matches:
                    type: array
                    items:
                      type: object
                      required: [match, action, caveats]
                      properties:
                        match: {type: string}
                        action: {enum: [redacted, deleted, kept]}
                        reason: {enum: [open, held, not-archived, no-salt, id-elsewhere, size-limit, damaged]}
                        detail: {type: string}
                        caveats: {type: array, items: {type: string}, description: What may still point to the player.}
                  totals: {enum: [removed, recounted, unchanged, none]}
                  manifestPart: {type: [integer, "null"], description: The part of the manifest that records it.}
                  kafka:
                    type: array
                    items:
                      type: object
                      properties:
                        topic: {type: string}
                        expiresBy: {type: [string, "null"], format: date-time, description: Null for never.}
                        because: {type: string, description: The settings that decide it.}
        default: {$ref: "#/components/responses/Problem"}
  /v1/archive:
    post:
      operationId: archiveNow
      summary: Have every instance archive what is due, and wait until history shows it.
      description: A 409 says that archiving is off, and a 503 that the store is away. What was done before a failure stays done.
      security: [{token: [archive]}]
      responses:
        "200":
          description: What was done.
          content:
            application/json:
              schema:
                type: object
                required: [matches, parts, bytes, rules, notYetDue, failureCount, failures, manifestParts, expired, held, inArchive, inArchiveCut]
                properties:
                  matches: {type: integer, description: Ended matches that were archived whole.}
                  parts: {type: integer, description: Open matches that got another part.}
                  bytes: {type: integer, description: The size of their files.}
                  rules: {type: integer, description: Publications of the rules.}
                  notYetDue: {type: integer, description: Ended matches that are younger than archive.after.}
                  failureCount: {type: integer, description: Matches that are due and cannot be archived.}
                  failures:
                    type: array
                    description: The first hundred of those.
                    items: {type: object, properties: {match: {type: string}, reason: {type: string}}}
                  manifestParts: {type: integer, description: How many parts the manifest now has.}
                  expired: {type: integer, description: Matches that were deleted for being past retain.archive.}
                  held: {type: integer, description: "Matches that are as old, and stay because of a hold."}
                  inArchive: {type: integer, description: "Whole matches that the archive now holds, whoever archived them."}
                  inArchiveCut: {type: boolean, description: "Whether there are more, since an instance stops counting at 100,000."}
        default: {$ref: "#/components/responses/Problem"}
  /v1/holds:
    get:
      operationId: listHolds
      summary: The holds, oldest first.
      security: [{token: [archive]}]
      responses:
        "200":
          description: An array, or JSON Lines if asked for.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Hold"}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: placeHold
      summary: Keep a match, or all of a player's matches, from deletion and erasure.
      description: Give match or player. A hold that is there already stays as it is. An unknown match gets 404, and a deleted one 410.
      security: [{token: [archive]}]
      parameters:
        - {name: match, in: query, schema: {type: string}, description: The match to hold.}
        - $ref: "#/components/parameters/player"
        - {name: reason, in: query, schema: {type: string, maxLength: 1000}, description: "Why, for whoever lists the holds."}
      responses:
        "200":
          description: The hold that is in force.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Hold"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/holds/release:
    post:
      operationId: releaseHold
      summary: End a hold.
      description: Give match or player. A 404 says that there is no such hold.
      security: [{token: [archive]}]
      parameters:
        - {name: match, in: query, schema: {type: string}, description: The match that is held.}
        - $ref: "#/components/parameters/player"
      responses:
        "200":
          description: The hold that has ended.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Hold"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/checkpoint:
    get:
      operationId: getCheckpoint
      summary: The head of the archive's manifest, to keep elsewhere.
      security: [{token: [read]}]
      responses:
        "200":
          description: The checkpoint.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ManifestCheckpoint"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/verify:
    get:
      operationId: verifyArchive
      summary: Verify the archive's manifest, and every match that it lists.
      description: It reads the whole archive, and says nothing until it is done. It stops if the client leaves.
      security: [{token: [read]}]
      parameters:
        - {name: checkpoint, in: query, schema: {type: array, items: {type: string}}, description: "An earlier checkpoint, as parts:hash."}
        - {name: key, in: query, schema: {type: array, items: {type: string}}, description: "An Ed25519 public key, as the middle line of its PEM file. One of them must have signed each part."}
      responses:
        "200":
          description: The verdict. It is 200 whether or not the archive holds.
          content:
            application/json:
              schema:
                type: object
                required: [ok, head, checkpoint, signatures, matches, intact, deleted, faultCount, faults]
                properties:
                  ok: {type: boolean}
                  head: {$ref: "#/components/schemas/ManifestCheckpoint"}
                  checkpoint: {enum: [none, holds, fails]}
                  signatures: {enum: [none, unchecked, valid, invalid]}
                  partsBeforeKey: {type: integer, description: "The unsigned parts that the manifest begins with, for which the first signed one vouches."}
                  matches: {type: integer, description: "All that the manifest lists, with the deleted ones."}
                  intact: {type: integer, description: Those whose files are as it says.}
                  deleted: {type: integer, description: Those that it records as deleted.}
                  deletedSinceCheckpoint: {type: [integer, "null"], description: Those of the deleted that came after the newest checkpoint given.}
                  faultCount: {type: integer}
                  faults:
                    type: array
                    description: The first 50,000.
                    items:
                      type: object
                      required: [kind, message]
                      properties:
                        kind: {enum: [missing, changed, unlisted, checkpoint, manifest, signature, rules]}
                        match: {type: [string, "null"]}
                        message: {type: string}
        default: {$ref: "#/components/responses/Problem"}
  /v1/server:
    get:
      operationId: about
      summary: What this server is.
      security: []
      responses:
        "200": {description: "Its version, its mode (kafka or files), whether it needs tokens, and as unreadable why any files are left out.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
  /health/live:
    get:
      operationId: live
      summary: Whether the process answers.
      security: []
      responses:
        "200": {description: "It does.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
  /health/ready:
    get:
      operationId: ready
      summary: Whether Kafka answers and the stores are restored.
      security: []
      responses:
        "200": {description: "Ready. Otherwise a 503 says what it waits for.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
  /openapi.json:
    get:
      operationId: openApi
      summary: This description.
      security: []
      responses:
        "200": {description: "OpenAPI 3.1.", content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
  /metrics:
    get:
      operationId: metrics
      summary: This instance's metrics.
      responses:
        "200": {description: In Prometheus's text format., content: {text/plain: {}}}
        default: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    match: {name: match, in: path, required: true, schema: {type: string}, description: "The id, percent-encoded; or - to give it in the query."}
    matchInQuery: {name: match, in: query, schema: {type: string}, description: "The id, when the path has - in its place. It works for every id."}
    suspect: {name: suspect, in: query, description: Only those due to this player or actor., schema: {type: string}}
    findingsAfter: {name: after, in: query, description: "With match, only those after this event.", schema: {type: integer}}
    findingKind: {name: kind, in: query, description: "Only those of this kind, such as cut-short.", schema: {type: string}}
    ofMatch: {name: match, in: query, schema: {type: string}, description: Only those of this match.}
    player: {name: player, in: query, schema: {type: string}, description: The id that a player has across matches.}
    since: {name: since, in: query, schema: {type: string}, description: An ISO 8601 date or time; UTC unless it says otherwise.}
    until: {name: until, in: query, schema: {type: string}, description: "A time, which is left out, or a date, which is included."}
    rulesVersion: {name: rules-version, in: query, schema: {type: string}, description: A version label or a hash.}
    search: {name: search, in: query, schema: {type: string}, description: "Part of a match's id, its title or a player's name, in any letter case."}
    status: {name: status, in: query, schema: {enum: [open, ended]}, description: Only matches that are in this state.}
    meta: {name: meta, in: query, schema: {type: array, items: {type: string}}, description: "KEY=VALUE. Each must be in the meta of the match's start or end."}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 0}, description: At most this many; by default all.}
    at: {name: at, in: query, schema: {type: number}, description: A match time.}
    seq: {name: seq, in: query, schema: {type: integer, minimum: 1}, description: An event.}
    from: {name: from, in: query, schema: {type: number}, description: "A match time, included."}
    to: {name: to, in: query, schema: {type: number}, description: "A match time, included."}
    actors: {name: actor, in: query, schema: {type: array, items: {type: string}}, description: Only these actors.}
    fromSeq: {name: from-seq, in: query, schema: {type: integer, minimum: 0}, description: The first command.}
    toSeq: {name: to-seq, in: query, schema: {type: integer, minimum: 0}, description: The last command.}
    without: {name: without, in: query, schema: {type: array, items: {type: integer}}, description: The seq of each command to leave out.}
    otherRules: {name: rules, in: query, schema: {type: string}, description: The name or hash of published rules.}
  requestBodies:
    Rules:
      required: true
      description: Rules with no includes, up to 16 MiB, as text or as the resolved model in Avro's binary encoding.
      content: {application/yaml: {}, application/json: {schema: {type: object}}, avro/binary: {}}
  responses:
    Problem:
      description: >-
        What went wrong. A 503 has Retry-After, and the same request may succeed later. A 408 is for a body that came too
        slowly. A question that takes longer than the server allows gets 422; put it to the match's fight file instead.
        A match that was deleted gets 410, with when and why.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
  schemas:
    Hold:
      type: object
      required: [placedAt]
      properties:
        match: {type: [string, "null"], description: Null for a hold on a player.}
        player: {type: [string, "null"], description: Null for a hold on a match.}
        placedAt: {type: string, format: date-time}
        reason: {type: [string, "null"]}
    ManifestCheckpoint:
      type: object
      required: [parts, hash]
      properties:
        parts: {type: integer, description: How many parts the manifest has.}
        hash: {type: string, description: The SHA-256 of the last one's file.}
        writtenAt: {type: [string, "null"], format: date-time, description: When that part says it was written.}
    Problem:
      type: object
      required: [type, title, status, detail]
      properties: {type: {type: string}, title: {type: string}, status: {type: integer}, detail: {type: string}}
    Published:
      type: object
      required: [name, hash, warnings]
      properties:
        name: {type: string}
        version: {type: [string, "null"]}
        hash: {type: string}
        warnings: {type: array, items: {type: string}}
    Command:
      type: object
      description: Its other fields depend on its type, and are those of the Avro record Command.
      required: [match, type]
      properties:
        match: {type: string}
        seq: {type: integer, description: "Required, except on an end with ifLastSeq."}
        t: {type: number}
        type:
          enum: [start, spawn, despawn, apply, makeSpec, remove, period, expire, adjust, tag, grant, activate, observe, advance, end, set, signal, sync]
        nonce: {type: string, description: "Random text, the same on all of a match's commands. Another than its start's is a conflict."}
        salt: {type: string, description: "On a spawn or sync: random text, new for each, that lets its player and meta be erased later."}
        gapWait: {type: number, minimum: 0, maximum: 600, description: "On a start: the seconds for which later commands wait for a missing one. Default 5."}
        authority: {enum: [ledger, game], description: "On a start: with game, the match records the game's word, and needs no rules."}
        changes:
          type: array
          description: "The values afterwards: on a set or sync, and in a recorded match on any command that moves them."
          items:
            type: object
            required: [attribute]
            properties: {attribute: {type: string}, base: {type: number}, current: {type: number}, actor: {type: string}}
        meta: {type: object, additionalProperties: {type: string}}
      examples:
        - {match: m1, seq: 3, t: 1.25, type: apply, effect: Burn, target: orc}
        - {match: m2, seq: 1, t: 0, type: start, authority: game}
        - {match: m2, seq: 3, t: 2, type: apply, effect: GE_Shot, target: orc, changes: [{attribute: Health, base: 70}]}
    Event:
      type: object
      description: Its other fields are those of the Avro record Event that apply to it.
      required: [match, seq, t, type, hash]
      properties:
        match: {type: string}
        seq: {type: integer}
        t: {type: number}
        type: {type: string}
        hash: {type: string}
        cause: {type: integer}
        actor: {type: string}
        source: {type: string}
        effect: {type: string}
        command: {$ref: "#/components/schemas/Command"}
        changes:
          type: array
          items: {type: object, properties: {attribute: {type: string}, base: {type: number}, current: {type: number}}}
    State:
      type: object
      required: [match, t, seq, hash, actors]
      properties:
        match: {type: string}
        t: {type: number}
        seq: {type: integer}
        hash: {type: string}
        actors:
          type: object
          additionalProperties:
            type: object
            properties:
              attributes:
                type: object
                additionalProperties: {type: object, properties: {base: {type: number}, current: {type: number}}}
              tags: {type: object, additionalProperties: {type: integer}}
              effects: {type: array, items: {type: object}}
    Match:
      type: object
      required: [match, status, rulesName, rulesHash, t, seq, hash, commandSeq, gap, players, deaths, findings]
      properties:
        match: {type: string}
        status: {enum: [open, ended]}
        rulesName: {type: string}
        rulesVersion: {type: [string, "null"]}
        rulesHash: {type: string}
        startedAt: {type: [string, "null"], format: date-time}
        t: {type: number, description: The match clock.}
        seq: {type: integer, description: The last event.}
        hash: {type: string, description: That event's hash.}
        commandSeq: {type: integer, description: The last command decided.}
        gap: {type: [integer, "null"], description: The missing command that later ones wait for.}
        highestSeq: {type: [integer, "null"], description: "The highest command received, which an end gives as ifLastSeq. Null if unknown."}
        players: {type: array, items: {type: string}}
        names: {type: object, additionalProperties: {type: string}, description: Display names by player.}
        deaths: {type: integer}
        findings: {type: integer}
        meta: {type: object, additionalProperties: {type: string}, description: That of its start.}
        playerFindings: {type: integer, description: "In a list of one player's matches, the findings whose suspect they are."}
        endMeta: {type: object, additionalProperties: {type: string}, description: That of its end.}
        name: {type: [string, "null"], description: Its title.}
        map: {type: [string, "null"]}
        teams: {type: object, additionalProperties: {type: string}, description: Teams by player.}
        archived: {enum: [whole, part, cut-short], description: What the archive has of it. Absent for nothing.}
        erased: {const: true, description: Present if a player has been erased from it.}
        held: {const: true, description: "Present if it is under a hold, as of a second ago."}
        heldUnknown: {const: true, description: Present while the archive has not answered since this instance started.}
    Suspect:
      type: object
      required: [player, score, flagged, played, checked, reasons, matches]
      properties:
        player: {type: string}
        name: {type: [string, "null"]}
        score: {type: number, description: How hard their strongest reason is to put down to chance.}
        flagged: {type: boolean, description: Whether the score is 1 or more.}
        played: {type: integer, description: How many of their matches were counted.}
        checked: {type: integer, description: "How many of those had rules, without which nothing can be found."}
        reasons: {type: array, items: {type: string}, description: "In words, the strongest first."}
        matches: {type: array, items: {type: string}, description: Up to five to look at.}
    Player:
      type: object
      description: The totals cover the matches that have ended.
      required: [player, matches, played, kills, playerKills, deaths, damage, healing, findings, favouring, recentMatches, recentFindings]
      properties:
        player: {type: string}
        name: {type: [string, "null"]}
        team: {type: [string, "null"]}
        matches: {type: integer}
        played: {type: number, description: "How long those lasted, in seconds."}
        kills: {type: integer}
        playerKills: {type: integer, description: The kills whose victim was a player.}
        deaths: {type: integer}
        damage: {type: number}
        healing: {type: number}
        findings: {type: integer, description: Those whose suspect they are.}
        favouring: {type: integer, description: Those of the findings that are to their advantage.}
        recentMatches:
          type: array
          description: Newest first. Kills, deaths, damage and healing are null until a match has its result.
          items:
            type: object
            properties:
              match: {type: string}
              status: {enum: [open, ended]}
              startedAt: {type: [string, "null"], format: date-time}
              name: {type: [string, "null"], description: The match's title.}
              map: {type: [string, "null"]}
              rulesName: {type: string}
              rulesVersion: {type: [string, "null"]}
              t: {type: number}
              playerName: {type: [string, "null"]}
              team: {type: [string, "null"]}
              kills: {type: [integer, "null"]}
              deaths: {type: [integer, "null"]}
              damage: {type: [number, "null"]}
              healing: {type: [number, "null"]}
              findings: {type: integer, description: Those whose suspect this player is.}
              partial: {const: true, description: Present for a file that was saved before the match ended.}
              archived: {enum: [whole, part, cut-short], description: What the archive has of it. Absent for nothing.}
              held: {const: true, description: Present if it is under a hold.}
        moreMatches: {type: boolean, description: Whether that list was cut.}
        recentFindings: {type: array, items: {$ref: "#/components/schemas/Finding"}}
        moreFindings: {type: boolean, description: Whether that list was cut.}
    Finding:
      type: object
      required: [match, seq, t, kind]
      properties:
        match: {type: string}
        seq: {type: integer}
        t: {type: number}
        kind: {type: string}
        actor: {type: string}
        player: {type: string}
        attribute: {type: string}
        effect: {type: string}
        expected: {type: number}
        claimed: {type: number}
        suspect: {type: [string, "null"], description: The actor that the difference is due to.}
        suspectPlayer: {type: [string, "null"]}
        favours: {type: [boolean, "null"], description: Whether it is to the suspect's advantage; null if that cannot be told.}
        startedAt: {type: [string, "null"], format: date-time}
    Reject:
      type: object
      required: [reason, detail, at, topic, partition, offset]
      properties:
        match: {type: [string, "null"]}
        seq: {type: [integer, "null"]}
        reason: {type: string}
        detail: {type: string}
        at: {type: string, format: date-time}
        topic: {type: string}
        partition: {type: integer}
        offset: {type: integer}
        key: {type: [string, "null"]}
        value: {type: [string, "null"], contentEncoding: base64}
        cut: {type: boolean, description: Whether the key or value was too long to keep whole.}
    Verdict:
      type: object
      required: [ok, outcome, summary, hash, faults]
      properties:
        ok: {type: boolean}
        outcome: {type: string}
        summary: {type: string}
        hash: {type: string}
        faults: {type: array, items: {type: object}}
        findings: {type: array, items: {$ref: "#/components/schemas/Event"}}
