//! The budget against what is really allocated. It has the process to itself, to count that.

use std::time::Duration;

use oddjutant::Budget;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[test]
fn the_budget_counts_about_what_a_question_really_holds() {
    for command in [
        "/battle attacker:20 sub 20 ftr defender:20 sub 20 ftr rounds:5",
        "/battle attacker:300 inf defender:300 inf",
        "/battle attacker:3 sub 2 dd 2 cv 3 ftr 2 tac defender:2 sub 2 dd 2 cv 4 ftr attacker_losses:best",
        "/battle attacker:200 inf defender:130 inf retreat:best",
        "/duel good:3x F5 M2 lotw banner evil:3x F5 M2 lotw banner",
        "/duel good:F5 M1 lotw + F5 M2 lotw + F5 M3 lotw + F5 2h M1 lotw banner evil:F4 M1 lotw",
        "/duel good:20x F5 lotw banner evil:20x F5 lotw banner",
        "/duel good:6x F5 S4 A3 M3 evil:6x F5 D5 W3 M3 Fate3 trapped",
        "/duel good:2x F5 S4 D5 A2 W2 M1 Fate1 evil:2x F5 S4 D5 A2 W2 M1 Fate1 turns:4",
    ] {
        let request = command.parse().unwrap();
        let within = |bytes| oddjutant::answer(&request, &Budget::new(Duration::MAX, bytes));
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        within(usize::MAX).unwrap();
        let peak = HEAP.peak_usage() - before;
        assert!(
            within(peak * 4 / 5).is_err_and(|refusal| refusal.is_over_budget()),
            "{command} holds more than is counted"
        );
        assert!(within(peak * 2).is_ok(), "{command} holds far less than is counted");
    }
}
