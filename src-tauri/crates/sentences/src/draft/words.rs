//! The words of a request for a buy, and of a conversation about its draft.

use std::sync::LazyLock;

use almanac_domain::{Scope, Stance};

use crate::language::{FILLERS, Phrase, Vocabulary};

/// What a phrase means in talk about a buy. [`VOCABULARY`] has the phrases of each.
#[derive(Debug, Clone, PartialEq)]
pub enum Word {
    Filler,
    /// It makes the message a question about the figures: "on order", "did we".
    Foreign,
    /// It makes the whole message a lasting preference, or a question for the library.
    Elsewhere,
    /// "Come from"
    Origin,
    Buy,
    /// "The order" may be the one that is on the table.
    Order,
    Afresh,
    Everything,
    Kind(Scope),
    Remove,
    /// "Take the cleats out"
    Removed,
    Add,
    /// "Camping too", "put it back"
    Added,
    Only,
    Instead,
    InsteadOf,
    Swap,
    FollowOn,
    Not,
    And,
    Pointer,
    Stance(Stance),
    Bolder,
    Leaner,
    More,
    Less,
    Too,
    Service,
    Budget,
    Within,
    LeadTime,
    Cover,
    /// By a figure, or by a step.
    Bigger,
    Smaller,
    Factor(f64),
    By,
    Units,
    Cases,
    Why,
    Total,
    HowMany,
    Show,
    Undo,
}

impl Phrase<Word> {
    /// One of the planner's own names, or a kind of item such as "seasonal".
    pub(super) fn names_items(&self) -> bool {
        self.is_name() || matches!(self.word(), Some(Word::Kind(_)))
    }
}
pub static VOCABULARY: LazyLock<Vocabulary<Word>> = LazyLock::new(|| {
    let class = |name: &str| Word::Kind(Scope::Class(name.to_owned()));
    Vocabulary::new([
        (
            Word::Foreign,
            "on order, did (we|i|they), have (we|i) (ordered|bought), bought, who, where(|s), \
             when (did|is|was|are|will|does), (minimum|min) order, how many orders, \
             (open|outstanding|overdue|late|average) order(|s), order count, (what|which) do (we|i) (buy|get) from, \
             (what|which) (items|products|lines) do (we|i) (buy|get|order), not (reorder|restock), should (i|we) not, \
             (should|must) not (i|we), stop (buying|ordering), sold, in stock, on hand, how much stock, \
             how (long|many days), what is (|the) lead time, stock (level|levels|value)",
        ),
        (
            Word::Elsewhere,
            "prefer(|s|red), always, usually, normally, from now on, in future, going forward, as a rule, \
             (i|we) (like|tend) to, remember (|that), research, papers, literature, stud(y|ies), (my|the) notes, \
             (does|do) the policy, policy say(|s), definition, define",
        ),
        (Word::Origin, "(come|comes|coming|came) from"),
        (Word::Undo, "undo (|that|it|this), revert (|that|it), (scratch|cancel) that, back to (|how) (before|it was)"),
        (
            Word::Afresh,
            "start (over|again|afresh), from scratch, (new|fresh|separate|another|different) (draft|order|buy|po|one)",
        ),
        (
            Word::Why,
            "why (|not|only|so many|so much|so few|so little|so high|so low|just|no|none|nothing|is there no), \
             how come, explain, justify, (walk|talk|take) me through, break (|that|it) down, working(|s), reasoning, \
             rationale, logic, math(|s), arithmetic, calculation, (what|whats) (|is) (behind|driving), \
             how (|did|would|do) you (get|arrive|come up|work out|calculate|land|reach|figure|decide), \
             where (did|does|do) (that|this|the|you get), how (is|was) (that|it|the), worked out, calculated, \
             based on what",
        ),
        (
            Word::Total,
            "total(|s), order value, price up, (come|comes|coming) to, add(|s|ing) up to, cost(|s|ing), damage, bill, \
             bottom line, set (me|us) back, run (me|us), (|am|are) (i|we) spending, \
             how much (is|are|does|will|would|money|altogether|in all|now|was), value, (it|that|this) worth, \
             all in cost, on the hook for, outlay, (what|how much) (am i|are we) (looking at|at|up to)",
        ),
        (
            Word::Buy,
            "(should|shall|must|do|can|would) (i|we) (|need to|have to|be) (buy|order|reorder|restock|get|purchase|replenish|buying|ordering|getting|reordering|bring in), \
             (|re)draft (|me|up), drafted, drafting, reorder(|s|ing), re order(|ing), restock(|s|ing), re stock, replen, \
             replenish(|ing|ment), top(|ping) up, stock up (|on), order up, \
             (cut|raise|place|put in|send|write|run|do|start) (a|an|the|me a|me an) (po|order|buy),  \
             (i|we) need from, everything (i|we) need, recommend(|ed|ation|ations), suggest(|ed|ion|ions), propose, \
             put together, (work|draw|write|knock|whip|rustle|pull) (up|together), \
             (need|needs|due for) (ordering|buying|an order|to be ordered|to order|to buy), (|what) do (i|we) need, \
             how (deep|heavy|big) should (i|we) go, go (big|deep), shopping list, prepare, prep, build, create, \
             generate, raise a, size (|up) the, to (buy|order)",
        ),
        (
            Word::Order,
            "buy(|s|ing), order(|s|ing), po(|s), purchase(|s), purchasing, purchase order(|s), \
             (the|this|that|whole|my|our) draft",
        ),
        (
            Word::Everything,
            "everything, all (|of it|items|lines|products|skus|categories|suppliers|ranges|vendors), the (lot|works), \
             across the board, every (item|line|product|supplier|category|sku), \
             (whole|entire|full) (shop|store|branch|catalog|catalogue|range|business|warehouse|lot|list|line), \
             anything, everyone, everybody, whatever",
        ),
        (Word::Kind(Scope::New), "new"),
        (Word::Kind(Scope::Seasonal), "seasonal"),
        (class("A"), "class a, a (items|lines)"),
        (class("B"), "class b, b (items|lines)"),
        (class("C"), "class c, c (items|lines)"),
        (Word::InsteadOf, "instead of, rather than, in place of"),
        (
            Word::Remove,
            "except (|for), exclud(e|es|ing), excl, ex, without, other than, (apart|aside) from, besides, bar, \
             barring, minus, not including, (leave|leaving|take|taking|strip|cut|knock|cross) (out|off), omit(|ting), \
             skip(|ping), remov(e|ing), drop(|ping), delete, lose, ditch, scrap, scratch, strike, kill, axe, bin, \
             nix, cancel, get rid of, yank, hold off (|on), pass on, forget (|about|it), never mind, ignore, lift, \
             no need for, (|do) not bother with, zero out, non, but not",
        ),
        (Word::Removed, "out, off, out of (it|this|the order), aside, excluded, can (go|wait), for (now|later) then"),
        (
            Word::Add,
            "add(|ing) (|in|on|back), includ(e|es|ing), plus, also, \
             (throw|chuck|put|bring|toss|stick|roll|fold|pull|tack) (in|on|back), along with, as well as, restore, \
             reinstate, together with",
        ),
        (
            Word::Added,
            "as well, back (|in|on), on top (|of|of that), (on|in) (there|here), in too, after all, in as well",
        ),
        (Word::Too, "too"),
        (
            Word::Only,
            "only, just, solely, nothing but, (narrow|limit|restrict|cut|keep|trim) (|it|that|this) (|down) to just, \
             (narrow|restrict) (|it|that|this) (|down) to, stick (to|with), alone",
        ),
        (Word::Instead, "instead, (i|sorry i) meant, (switch|change|move) (|it|that|over) to"),
        (Word::Swap, "swap(|ping) (|out), replace, switch, substitute"),
        (
            Word::FollowOn,
            "(what|how) about, same (|thing|again|deal) (|for|but), do (that|this|it|the same), now do, what if, try, \
             again, redo, re do, rerun, re run",
        ),
        (
            Word::Stance(Stance::Conservative),
            "conservative(|ly), cautious(|ly), careful(|ly), lean, prudent(|ly), \
             (go|going|keep it|keep things) (light|easy|tight), (safe|easy|light|gentle|tight) on (|the) (cash|money)",
        ),
        (
            Word::Stance(Stance::Aggressive),
            "aggressive(|ly), bold(|ly), bullish, generous(|ly), go (heavy|hard), \
             (|do) not want to run out (|of anything), no stock (outs|out), no stockouts, \
             can not (|afford to) run out, (|do) not let (|me|us) run out",
        ),
        (
            Word::Stance(Stance::Neutral),
            "neutral, balanced, (normal|default|standard|usual) (stance|service|service level), back to normal",
        ),
        (Word::Bolder, "bolder, braver, punchier"),
        (Word::Leaner, "leaner, (safer|easier|lighter|gentler) (on|with) (|the) (cash|money|cash flow), tighter"),
        (Word::Service, "service (|level|levels), sl, fill rate, availability, confidence, in stock (rate|target)"),
        (
            Word::Budget,
            "budget(|ed|s), spend(|ing), (spending|spend) (limit|cap), cap(|ped), ceiling, limit, afford, \
             to (play|work) with, money, cash, funds, approved",
        ),
        (
            Word::Within,
            "within, under, below, max(|imum), tops, at most, up to, (no|not) more than, less than, \
             (not|no) (|go|going|to) (over|above|past|beyond|exceed|exceeding), inside, or (less|under), fit(|s)",
        ),
        (
            Word::LeadTime,
            "lead (time|times), leadtime, lead, deliver(|s|y|ies|ing), to (arrive|land|ship|come|get here), shipping, \
             takes, taking, quot(es|ed|ing), turnaround, transit",
        ),
        (
            Word::Cover,
            "enough, cover(|s|ed|ing|age), last(|s|ing), (see|carry|get|tide|take|hold) (me|us) (|over|through), \
             worth of (|stock), worth (|stock), of (stock|supply), extend",
        ),
        (Word::Factor(0.5), "halve, half, in half, by half, halved"),
        (Word::Factor(2.0), "double (|up), twice, 2x, x2"),
        (Word::Factor(3.0), "triple, treble, 3x, x3, three times"),
        (Word::Factor(0.75), "three quarters"),
        (Word::Factor(2.0 / 3.0), "two thirds"),
        (Word::Factor(1.0 / 3.0), "(a|one) third"),
        (Word::Factor(1.5), "half as (much|big|many) again, one and a half times, 1.5x"),
        (
            Word::Smaller,
            "smaller, cheaper, more than (i|we), lighter, reduce, cut (|back|down), trim (|back|down), shrink, lower, \
             decrease, down, shave, pare (|back|down), slim, ease (off|back|up), \
             (scale|dial|tone|pull|rein|knock) (|it|that|this|things) (back|down), \
             too (much|big|high|many|expensive|rich|steep|pricey|heavy|large|dear), \
             (bit|little|lot) (much|steep|high|rich|heavy)",
        ),
        (
            Word::Bigger,
            "bigger, larger, less than (i|we), heavier, higher, increase, raise, bump (|up), boost, grow, up, \
             beef (|up), pad, push, uplift, too (small|little|low|few|thin|light|lean), not enough, \
             (bit|little) (light|thin|low|small)",
        ),
        (Word::More, "more, extra, another, additional"),
        (Word::Less, "less, fewer, less than (that|this)"),
        (Word::By, "by"),
        (Word::Units, "unit(|s), pieces, pcs, each, ea, quantit(y|ies), qty, pair(|s)"),
        (Word::Cases, "case(|s), carton(|s)"),
        (Word::HowMany, "how (many|much), what(|s), which, how(|s)"),
        (Word::Show, "show (|me) (it|that) again, read it back, recap"),
        (Word::Not, "not, no, never, nothing, none, zero, neither"),
        (Word::And, "and, or, but, /, +, nor, both"),
        (
            Word::Pointer,
            "it, its, that, this, them, those, these, they, their, (that|this) (one|line|item), (whole|entire) thing, \
             (the|those|these|all) (two|three|four) (|of them), both of them",
        ),
        (
            Word::Filler,
            "item(|s), product(|s), sku(|s), code(|s), line(|s), range(|s), categor(y|ies), supplier(|s), vendor(|s), stuff, \
             thing(|s), gear, goods, parts, kit, stock, inventory, list, plan, sheet, proposal, run, one(|s), \
             make(|s), making, set, put, change, keep(|ing), kept, use, using, go(|ing), do, bring, take, knock, \
             leave, pull, cross, place, write, work, size, sort (|out), assum(e|ing), pretend, imagine, figure (|on), \
             aim(|ing) (|for), target(|ing), plan on, (play|playing) it, stance, approach, mode, level, \
             on the (safe|light|heavy) side of things, basis, version, (a|a little|a tiny) bit, bit, a little, \
             little, a touch, a tad, slightly, somewhat, much, many, very, quite, pretty, fairly, some, any, few, \
             even, round, flat, straight, should, will, must, gonna, supposed, time, usual, regular, weekly, normal, \
             standard, full, complete, big, main, next, current, rest, else, other, too bad, (most|more) urgent, \
             running low, low, short, due, needed, necessary, required, (|demand) intel, demand, \
             (respect|respects|respecting|follow|follows|following|obey|obeys|given|per|under|within|fits|using) (|my|the|our) (|standing|saved) (preferences|prefs|policy|policies|rules|guidelines), \
             preferences, policy, planner, number(|s), figure(|s), amount, suggesting, recommending, saying, telling, \
             asking for, seem(|s), feel(|s), sound(|s), looks, on second thought(|s), change of plan(|s), \
             (on|upon) reflection, (rest|others|everything else) can wait, \
             (i|we) (have|got), while (you|we) (|are) at it, (this|that) time, for now, \
             (off|on) (it|this|that|there), carry, sell(|s), supply, supplies, stay(|s|ing), \
             (no|nah|nope) (wait|actually), nah, nope, ouch, yikes, wow, whoa, oof, eek, blimey, crikey, jeez, ugh, \
             phew, hmmm, meh, nvm, can go (to|up to), out of (that|those|these), cad, aud, nzd, usd, gbp, eur, wrong, \
             people, folks, guys, (sign|signed) off (|on), ok to, owe, told, due for, goes, went, now, together, \
             rather, than, stretch, come(|s), chuck, stick, throw, pop, bung, shove, tack, toss, sling, bits, \
             bits and pieces, sorts, kinds, types, sizes, both (sorts|kinds|types|sizes), them all, \
             all (of them|those|these), though, afraid, reason, instead for, (for|to) me, call it, say, \
             settle (on|for), bringing, dial, scale, tone, rein, wind, redo it, worth it",
        ),
        (Word::Filler, FILLERS),
    ])
});
