//! The simulated newspaper's words. Any subject can take any verb and object.

pub struct Section {
    pub name: &'static str,
    pub who: &'static str,
    pub did: &'static str,
    pub what: &'static str,
}

/// Neighbours in this list, two by two, are the partners that grow alike.
pub const SECTIONS: [Section; 6] = [
    Section {
        name: "Business",
        who: "shopkeepers, investors, exporters, bankers, traders, brewers, accountants, landlords",
        did: "financed, priced, audited, insured, advertised, underwrote",
        what: "the merger, the warehouse, the spring sale, the shipping contract, the cannery, the takeover, the franchise, the loan scheme",
    },
    Section {
        name: "Council",
        who: "councillors, planners, aldermen, voters, clerks, candidates, petitioners, ratepayers",
        did: "debated, vetoed, ratified, amended, tabled, licensed",
        what: "the budget, the bypass, the parking bylaw, the housing plan, the referendum, the tram line, the levy, the charter",
    },
    Section {
        name: "Health",
        who: "nurses, surgeons, midwives, pharmacists, patients, paramedics, dentists, carers",
        did: "prescribed, screened, monitored, recommended, examined, warned about",
        what: "the clinic, the vaccine drive, the maternity ward, the diet advice, the ambulance rota, the therapy, the hospice, the blood bank",
    },
    Section {
        name: "Science",
        who: "astronomers, geologists, chemists, engineers, botanists, physicists, surveyors, students",
        did: "measured, modelled, tested, analysed, mapped, calibrated",
        what: "the telescope, the tide gauge, the fossil dig, the laboratory, the weather balloon, the experiment, the seed vault, the turbine",
    },
    Section {
        name: "Sport",
        who: "rowers, coaches, goalkeepers, cyclists, referees, swimmers, sprinters, supporters",
        did: "cheered, trained for, contested, captained, won, kicked off",
        what: "the regatta, the cup final, the marathon, the stadium bid, the derby, the junior league, the relay, the tournament",
    },
    Section {
        name: "Theatre",
        who: "actors, dancers, playwrights, critics, singers, puppeteers, stagehands, fiddlers",
        did: "staged, rehearsed, applauded, directed, revived, reviewed",
        what: "the pantomime, the opera, the matinee, the comedy, the ballet, the fringe festival, the cabaret, the premiere",
    },
];

pub const SENTENCES: [&str; 6] = [
    "{who} in {place} {did} {what} {when}.",
    "{person} said that {who} had {did} {what}.",
    "at {place} {kind}, {person} {did} {what}.",
    "{person} met {who} to talk about {what} {when}.",
    "{who} from {place} {did} {what}, according to {person}.",
    "{what} comes to {place} {kind}, {person} told {who}.",
];

pub const PLACE_KINDS: &str = "Hall, Square, Green, Quay, Gardens";

pub const ENDINGS: &str = "on Monday, on Friday, last week, this morning, at the weekend, once again";

pub const FAMILY_NAMES: &str = "Abara Aldous Amsel Barlowe Bekker Brandvold Calloway Castellan Corvin Dacosta Delmar Dunmore \
    Eastwick Ekdahl Elphick Fairlie Farrant Fenwick Galvan Garrick Greaves Halloran Haruki Holm Ibarra Idris Ingleby Jansky \
    Jessop Joubert Kalman Kestrel Kovac Larkin Lindqvist Lomax Maddox Marchetti Moreno Nakano Nesbit Novak Oduya Okafor Orsini \
    Pallister Pereira Prewitt Quill Radley Rahimi Rosewall Salter Sandoval Szabo Tamura Thackray Tovey Ulrich Underhill Varga \
    Verity Voss Wexley Whitlock Winslow Yardley Yilmaz Zamora Zeller Ashby Brill";

pub const PLACES: &str = "Aldermoor Ashgrove Bellwater Birchmere Brackenby Cinderhill Coldbrook Copperfold Dovecote Dunwater \
    Eastmarsh Elderwick Fernside Foxhollow Glasswell Gullhaven Hartmoor Hazelford Ironmead Ivybank Juniperton Kelpstrand \
    Kilnside Larchfield Limewharf Marlpool Millstead Nettlecombe Northstrand Oakhithe Otterby Pebbleton Pinemoor Quarrydale \
    Ravenscar Reedham Saltgate Sedgewick Tanglewood Thornhithe Umberlea Vinegarth Westholm Willowfen Wrenbury Yarrowby Yewdale Zephyrton";
