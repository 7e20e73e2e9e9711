package clocktower.service.page;

import clocktower.common.BadInputException;
import clocktower.formats.rules.Claim;
import clocktower.service.FieldException;
import clocktower.service.JsonObject;
import clocktower.service.Request;
import clocktower.tower.Proof;
import clocktower.tower.Puzzle;
import clocktower.tower.State;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The proof that stands beside a tower, and whether the reader's own formula holds, if there is one. */
final class Lesson {
    private Lesson() {}

    static JsonObject of(Request request) {
        Puzzle puzzle = Tower.puzzle(request);
        String claim = request.text("claim");
        Proof proof;
        try {
            proof = Proof.of(puzzle.moves(), rodOfAll(puzzle.start()), rodOfAll(puzzle.goal()));
        } catch (BadInputException noProof) {
            // The puzzle is a good one, so this is a remark and no error.
            String why = "There is none: " + noProof.getMessage() + ".";
            return json(List.of(new Proof.Section("A proof for this puzzle", List.of(why))));
        }
        if (claim.isBlank()) {
            return json(proof.sections());
        }
        Proof tested = FieldException.blaming("claim", () -> proof.withClaim(Claim.read(claim)));
        List<Proof.Section> sections = new ArrayList<>(tested.sections());
        // The part on the claim comes last, and is what the reader is waiting for.
        Collections.rotate(sections, 1);
        return json(sections).put("holds", tested.counterexample().isEmpty());
    }

    private static JsonObject json(List<Proof.Section> sections) {
        return new JsonObject()
                .put(
                        "sections",
                        sections.stream()
                                .map(section -> new JsonObject()
                                        .put("title", section.title())
                                        .put("lines", section.lines()))
                                .toList());
    }

    private static int rodOfAll(State state) {
        if (!state.equals(State.tower(state.disks(), state.rodOf(1)))) {
            throw new BadInputException("the induction is on whole towers; clear the start and the goal to read it");
        }
        return state.rodOf(1);
    }
}
