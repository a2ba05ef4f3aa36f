package simulate

import (
	"fmt"

	"github.com/aego-tools/aego/simulate/clock"
)

var spiralFinding = FindingKind{
	Name: Spiral, Severity: Problem,
	Summary: "The fixed steps' own cost makes frames so long that the simulation cannot keep up.",
	Detail: "Each long frame owes more steps, which make the next one longer, until a limit holds it. " +
		"A higher limit lowers the frame rate further, and a lower one only hides the loss.",
	Example: []string{"--pattern", "8ms*300", "--step-cost", "18ms"},
	detect:  ofEpisodes(Spiral, wordSpiral),
}

func wordSpiral(e *evidence, total *episodeTotal) Finding {
	load := e.meanLoad(total)
	cause := fmt.Sprintf("A step costs %s of the %s that it simulates", clock.FormatDuration(load.StepCost), clock.FormatDuration(load.Limits.Step))
	remedy := "A higher limit would only add steps to frames that are too long already."
	if !load.KeepsUp() {
		cause = fmt.Sprintf("A step costs %s but simulates only %s", clock.FormatDuration(load.StepCost), clock.FormatDuration(load.Limits.Step))
		remedy = "No limit helps."
	}
	if load.Pace != 1 {
		cause = fmt.Sprintf("A step costs %s, and at time scale %s one is due every %s",
			clock.FormatDuration(load.StepCost), figure(load.Pace, 4), clock.FormatDuration(load.Limits.Step/load.Pace))
	}
	account := fmt.Sprintf("%s, so catching up makes frames longer. The game falls to %s fps and %s %s.",
		cause, figure(total.costliest.FPS, 3), e.speed(total), e.stretches(total))
	return Finding{
		Account: sentences(account, e.longestAndCause(total)),
		Advice:  sentences(remedy, e.forCostlySteps(total, total.maxSpiralWork), beyondSteps(total, load)),
	}
}

// beyondSteps is empty unless a part of a spiral would be slow even if steps cost nothing.
func beyondSteps(total *episodeTotal, load StepLoad) string {
	if total.maxWork*load.Limits.LowestFullSpeed(load.Pace) <= 1 {
		return ""
	}
	return fmt.Sprintf("Some of these frames take %s without their steps, and must be shortened too.", clock.FormatDuration(total.maxWork))
}
