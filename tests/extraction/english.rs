use tidemark::text::Language::English;

use crate::{PUBLISHED, check};

#[test]
fn written_dates() {
    check(English, PUBLISHED, "
        The lock opened on [4 July 1987=1987-07-04] and closed on [Sept. 3rd, 2001=2001-09-03].
        Signed [the first of May, 2020=2020-05-01], filed [2020-05-04=2020-05-04], paid [5/6/20=2020-05-06].
        Stamped [Tue, 3 Mar 2020 10:15:30 GMT=2020-03-03T10:15:30Z] and [2020-03-04T08:00:00Z=2020-03-04T08:00:00Z].
        Ledgers for [MARCH 2019=2019-03], [2020-03=2020-03] and [04/2021=2021-04] were lost in [2022=2022].
        The class of ['99=1999] met in [nineteen eighty-four=1984].
        The bridge fell in [44 BC=BC0044].
    ");
}

#[test]
fn parts_of_years_and_longer_times() {
    check(
        English,
        PUBLISHED,
        "
        Sales fell in [the third quarter=2023-Q3], as in [Q1 2022=2022-Q1] and [the second half of 2021=2021-H2].
        It flooded [last summer=2023-SU] and in [the winter of 1962-63=1963-WI].
        Looms of [the 19th century=18] ran until [the late 1950s=195] or [the sixties=196].
        We met at [Easter 2019=2019-04-21], [Thanksgiving 2021=2021-11-25] and [last Christmas=2023-12-25].
        The pool will open on [Memorial Day=2024-05-27].
    ",
    );
}

#[test]
fn dates_counted_from_publication() {
    check(
        English,
        PUBLISHED,
        "
        It rained [yesterday=2024-03-12], [the day before yesterday=2024-03-11] and [two weeks ago=2024-W09].
        Fares rose [last month=2024-02] and in [June last year=2023-06].
        They will rise [next week=2024-W12], on [Friday next week=2024-03-22] and in [three months=2024-06].
        She knitted it in [three months=P3M].
        It will snow for the first time in [ten years=P10Y].
        The pipe burst over [the weekend=2024-W10-WE].
        The fair will run [this weekend=2024-W11-WE].
    ",
    );
}

#[test]
fn tense_chooses_the_occurrence() {
    check(
        English,
        PUBLISHED,
        "
        The choir sang on [Thursday=2024-03-07].
        The choir will sing on [Tuesday=2024-03-19].
        The choir sang on [Wednesday=2024-03-13].
        The dam was drained in [July=2023-07].
        The dam will be drained in [October=2024-10].
        Both sides agreed to meet on [June 4=2024-06-04].
        Nobody will say what has changed since [August=2023-08].
        It opened on [the 20th=2024-02-20].
    ",
    );
}

#[test]
fn times_of_day() {
    check(
        English,
        PUBLISHED,
        "
        Crews left at [11:40 p.m. Monday=2024-03-11T23:40] and returned [Tuesday at 6am=2024-03-12T06:00].
        It hailed [last night=2024-03-12TNI] and [early this morning=2024-03-13TMO].
        The fire began [Sunday=2024-03-10]. It was out by [half past three in the afternoon=2024-03-10T15:30].
        Polls will open from [9=2024-03-15T09:00] to [11 a.m. on Friday=2024-03-15T11:00].
        Bids closed at [noon=2024-03-13T12:00].
    ",
    );
}

#[test]
fn ranges_and_lists_share_what_is_said_once() {
    check(
        English,
        PUBLISHED,
        "
        The fair ran [3=2023-01-03]-[5 January 2023=2023-01-05] and [May 7=2023-05-07]–[9, 2023=2023-05-09].
        Tests were held on [2=2023-06-02], [9=2023-06-09] and [16 June 2023=2023-06-16].
        It was shut from [December 28=2022-12-28] to [January 4, 2023=2023-01-04].
        She played in [2019=2019]-[21=2021].
        Allow [two=P2W] to [three weeks=P3W].
        It was sold on [March 3=2024-03-03] to 25 buyers.
    ",
    );
}

#[test]
fn lengths_sets_and_vague_times() {
    check(
        English,
        PUBLISHED,
        "
        A [ten-day=P10D] strike took [two hours and 15 minutes=PT2H15M] to settle after [several months=PXM].
        It lasted [2 1/2 years=P2Y6M], not [half an hour=PT30M].
        Bins go out [every Monday=XXXX-WXX-1], bills [monthly=P1M] and audits [every two years=P2Y].
        He [recently=PAST_REF] left and [now=PRESENT_REF] fears for [the future=FUTURE_REF].
    ",
    );
}

#[test]
fn a_history_follows_its_own_dates() {
    check(English, PUBLISHED, "
        The ship sailed on [28 December 1831=1831-12-28]. [The next day=1831-12-29] it leaked, and on [6 January=1832-01-06] it docked.
        On [2 May 1902=1902-05-02] work began under a law of [1871=1871]. By [9 August=1902-08-09] it was done, and [later that year=1902] it was sold.
        In [1910=1910] the mill grew. On [22 February=1910-02-22] it burned. In [May 1911=1911-05] it reopened.
        The town rose in [499 BC=BC0499], fell in [494=BC0494] and was rebuilt [two years later=BC0492].
    ");
}

#[test]
fn news_keeps_to_publication_despite_an_old_date() {
    check(English, PUBLISHED, "
        A pier built in [June 1921=1921-06] was closed [Monday=2024-03-11] and will reopen on [May 2=2024-05-02].
        Profit rose in [the fourth quarter=2023-Q4] from $2 million [a year ago=2022-Q4].
        A pier opened on [4 June 1921=1921-06-04] will reopen on [May 2=2024-05-02].
        Founded in [1850=1850], the firm closed in [January=2024-01].
        She moved here [a year ago=2023].
    ");
}

#[test]
fn lookalikes_are_left_alone() {
    check(
        English,
        PUBLISHED,
        "
        They may march past the second gate, and prices may fall or spring up.
        Call 555-1990 or +44 20 7946 1998 about room 2001.
        It cost $2015, or 1,999 euros, or 2010.50 with 2000 people watching.
        They won 3-1 and 21-19 at odds of 3:1.
        Version 2.0.1999 fixes CVE-2008-5753; see https://example.org/2019/05/04 or ask @friday.
        April Jones, a 6-year-old, read the Sunday Times and said good morning.
        About three-quarters of them live in the 1900 block.
    ",
    );
}

#[test]
fn lists_limits_and_lookalikes() {
    check(
        English,
        PUBLISHED,
        "
        The fair ran on [March 3=2024-03-03], [4=2024-03-04] and [5=2024-03-05].
        On [March 3=2024-03-03], 4 boats sank.
        The hearing was postponed until [Monday=2024-03-18].
        We row [every other Tuesday=XXXX-WXX-2] and rested [the week before last=2024-W09].
        Version 2.10.1998 is of no use in [today's=PRESENT_REF] world.
        Release 2.6.2974 runs on builds 1607, 1703 and 1709.
        He was born [the year=P1Y] after the flood.
        In [May=2023-05], he was booked.
        Results come [next week Tuesday=2024-03-19], as they did [last financial year=2023].
        Posted [20 January 2005 09.15 GMT=2005-01-20T09:15Z].
        The kiln was fired [two thousand years ago=P2000Y].
    ",
    );
}
