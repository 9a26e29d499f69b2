package effectledger.projections.history;

import effectledger.schemas.FindingNotice;
import effectledger.schemas.FindingParties;
import effectledger.schemas.MatchSummary;

/** A finding, and the match that it was found in. History has no rules, so its reader picks the suspect among the parties. */
public record MatchFinding(MatchSummary match, FindingNotice finding, FindingParties parties) {}
