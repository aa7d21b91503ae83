//! The header names of each role. A lower rank wins; two columns of the best rank are a doubt.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::Role;
use crate::words::{any_listed, key, listed, words};

/// From this rank on, a name is too general to show that a file is a planning table.
pub const VAGUE: u8 = 6;
pub const LAST_RESORT: u8 = 10;
const BY_WORD: u8 = 5;

const DESCRIPTIONS: &str = "itemname productname lineitemname producttitle itemdescription productdescription skuname \
    skudescription materialdescription partdescription partname articlename articledescription displayname itemtitle \
    artikelbezeichnung artikelname produktname materialkurztext nomduproduit nombredelproducto nombreproducto";
const ITEMS: &str = "item product article material part productservice artikel produkt produit producto articulo";
const CATEGORIES: &str = "category productcategory itemcategory kategorie warengruppe categorie categoria";
const GROUPS: &str = "productline productgroup itemgroup producttype productfamily family materialgroup \
    artikelgruppe produktgruppe famille familia";

const NAMES: &[(Role, u8, &str)] = &[
    (
        Role::Item,
        0,
        "sku skucode skuid skuno skunumber itemsku productsku lineitemsku variantsku productvariantsku \
        sellersku merchantsku msku",
    ),
    (
        Role::Item,
        1,
        "itemcode itemid itemno itemnr itemnum itemnumber productcode productid productno productnumber \
        stockcode stockno stocknumber partno partnumber partcode partid articleno articlenumber articlecode articleid \
        materialnumber materialno materialcode materialid matnr uniqueid artikelnummer artikelnr artnr produktnummer \
        materialnummer codearticle codeproduit refarticle referencearticle referenceproduit codigoarticulo \
        codigoproducto codigodeproducto codigodearticulo codigodelproducto idproducto",
    ),
    (Role::Item, 2, ITEMS),
    (Role::Item, 3, "asin childasin upc ean gtin barcode isbn plu"),
    (Role::Item, 4, DESCRIPTIONS),
    (
        Role::Item,
        6,
        "code codigo reference ref referencia rowlabels zeilenbeschriftungen etiquettesdelignes \
        etiquetasdefila series seriesid model style",
    ),
    (Role::Item, 7, "description bezeichnung designation descripcion libelle"),
    (Role::Item, 8, GROUPS),
    (Role::Item, 9, CATEGORIES),
    (Role::Item, LAST_RESORT, "name id title"),
    (Role::Name, 0, DESCRIPTIONS),
    (Role::Name, 1, "description desc bezeichnung beschreibung kurztext designation libelle descripcion"),
    (Role::Name, 2, ITEMS),
    (Role::Name, 6, "name title nom nombre memodescription"),
    (Role::Category, 0, CATEGORIES),
    (Role::Category, 1, GROUPS),
    (Role::Category, 6, "department dept group class"),
    (
        Role::Quantity,
        0,
        "quantity qty units unitssold soldunits quantitysold qtysold soldqty soldquantity \
        salesqty salesquantity salesunits unitsales demand demandqty demandunits lineitemquantity itemquantity \
        quantitypurchased quantityordered qtyordered orderedquantity orderedqty orderquantity orderqty unitsordered \
        orderedunits netquantity netqty netunits netitemssold netquantitysold itemssold pieces pcs menge anzahl stuck \
        stueck stuckzahl stueckzahl absatz absatzmenge verkaufsmenge auftragsmenge bestellmenge kwmeng quantite qte \
        quantitevendue qtevendue unites cantidad cant unidades cantidadvendida unidadesvendidas demanda",
    ),
    (
        Role::Quantity,
        1,
        "quantityshipped qtyshipped shippedquantity shippedqty unitsshipped shippedunits \
        billedquantity billingquantity invoicedquantity qtyinvoiced deliveredquantity fakturiertemenge fkimg sold \
        totalquantity totalqty totalunits usage consumption verbrauch",
    ),
    (Role::Quantity, 6, "sales weeklysales monthlysales volume count y ventes ventas actual actuals"),
    (
        Role::Date,
        0,
        "orderdate saledate salesdate dateofsale transactiondate purchasedate dateordered bestelldatum \
        auftragsdatum verkaufsdatum datedecommande datecommande datedevente fechadeventa fechaventa fechadepedido \
        fechapedido date datum fecha datetime",
    ),
    (
        Role::Date,
        1,
        "invoicedate billingdate rechnungsdatum fakturadatum fkdat datedefacture datefacture \
        fechafactura fechadefactura createdat timestamp visitdate eventtime snapshotdate stockdate asof asofdate",
    ),
    (
        Role::Date,
        2,
        "documentdate docdate belegdatum trandate datecreated createdon erdat weekstart weekstarting \
        weekending weekcommencing weekbeginning weekof wc yearmonth yearweek monthyear ds",
    ),
    (Role::Date, 3, "period periode periodo zeitraum postingdate buchungsdatum"),
    (Role::Year, 0, "year yr yearid calendaryear isoyear jahr annee ano anio"),
    (Role::Quarter, 0, "quarter qtr qtrid quartal trimestre"),
    (Role::Month, 0, "month mth monthid monthname monthno monthnumber calendarmonth monat mois mes"),
    (Role::Week, 0, "week wk weekno weeknum weeknumber isoweek calendarweek kw kalenderwoche woche semaine semana"),
    (Role::Day, 0, "day dayofmonth tag jour dia"),
    (
        Role::Price,
        0,
        "unitprice priceeach priceperunit lineitemprice salesprice sellingprice einzelpreis stuckpreis \
        prixunitaire preciounitario",
    ),
    (Role::Price, 1, "price itemprice productprice preis prix precio"),
    (
        Role::Location,
        0,
        "location warehouse locationname locationcode locationid warehousename warehousecode \
        warehouseid whse inventorylocation lager standort entrepot almacen",
    ),
    (
        Role::Location,
        1,
        "store storeid storename storeno storenumber site plant branch depot dc outlet shop \
        fulfillmentcenter fulfillmentcenterid werk filiale magasin tienda sucursal",
    ),
    (Role::Location, 2, "storagelocation lagerort emplacement ubicacion"),
    (Role::Visitor, 0, "visitor visitorid uniquevisitor clientid userpseudoid besucher visiteur visitante"),
    (Role::Visitor, 1, "ip ipaddress ipaddr clientip visitorip remoteaddr remoteip ipadresse adresseip direccionip"),
    (Role::Visitor, 6, "userid user"),
    (Role::Visitor, 7, "sessionid session"),
    (Role::Hour, 0, "hour hourofday hr stunde heure hora"),
    (Role::Hour, 1, "time uhrzeit zeit"),
    (
        Role::OnHand,
        0,
        "onhand qtyonhand quantityonhand onhandqty onhandquantity unitsonhand onhandunits stockonhand \
        inventoryonhand soh qoh stock instock unitsinstock qtyinstock quantityinstock stockqty stockquantity \
        stocklevel currentstock inventory inventorylevel inventoryqty inventoryquantity variantinventoryqty \
        currentinventory currentquantity closingstock unrestricted unrestricteduse labst bestand lagerbestand \
        freiverwendbar enstock stockactuel quantiteenstock existencias existencia inventario stockactual",
    ),
    (
        Role::OnHand,
        1,
        "available qtyavailable quantityavailable availableqty availablequantity availablestock \
        afnfulfillablequantity freestock verfugbar disponible stockdisponible",
    ),
    (
        Role::OnOrder,
        0,
        "onorder qtyonorder quantityonorder onorderqty unitsonorder stockonorder openpo openpoqty \
        onpo qtyonpo incoming inbound bestellt bestellbestand offenebestellungen encommande enpedido",
    ),
    (Role::OnOrder, 1, "intransit openorders zulauf entransito"),
    (
        Role::Due,
        0,
        "due duedate eta onorderdue podue poduedate expected expecteddate expectedarrival arrival \
        arrivaldate expecteddelivery expecteddeliverydate deliverydate nextdelivery liefertermin lieferdatum \
        datedelivraison fechadeentrega",
    ),
    (
        Role::Backorders,
        0,
        "backorders backorder backordered backorderqty qtybackordered quantitybackordered \
        backlog ruckstand rueckstand reliquat reliquats pendientes",
    ),
    (
        Role::LeadTimeDays,
        0,
        "leadtime lead lt supplierleadtime vendorleadtime purchaseleadtime planneddeliverytime \
        lieferzeit wiederbeschaffungszeit wbz delai delaidelivraison plazo plazodeentrega tiempodeentrega",
    ),
    (
        Role::ReviewDays,
        0,
        "review reviewperiod reviewcycle reviewinterval ordercycle orderinterval \
        bestellrhythmus bestellzyklus periodederevision periododerevision",
    ),
    (
        Role::Moq,
        0,
        "moq minimumorder minorder minorderqty minimumorderqty minorderquantity minimumorderquantity \
        mindestbestellmenge mindestmenge commandeminimum minimumdecommande pedidominimo",
    ),
    (
        Role::CasePack,
        0,
        "casepack casesize caseqty casequantity casepackqty packsize packqty pack unitspercase \
        qtypercase ordermultiple multiple cartonqty vpe verpackungseinheit colisage unidadesporcaja",
    ),
    (
        Role::UnitCost,
        0,
        "unitcost cost costperunit costperitem costprice purchaseprice purchasecost itemcost \
        einkaufspreis ek ekpreis stuckkosten coutunitaire cout prixdachat costeunitario costounitario coste costo",
    ),
    (Role::UnitCost, 1, "standardcost stdcost averagecost avgcost lastcost landedcost"),
    (Role::Supplier, 0, "supplier suppliername vendor vendorname preferredvendor lieferant fournisseur proveedor"),
    (Role::Supplier, 1, "supplierid suppliercode vendorid vendorcode"),
    (Role::Status, 0, "transactiontype eventtype documenttype"),
    (Role::Status, 1, "status orderstatus itemstatus financialstatus"),
    (Role::Status, 6, "type"),
    (Role::Measure, 6, "measure measures metric keyfigure keyfigures values kennzahl scenario"),
];

/// Words that make a column with "quantity" in its name something other than units sold.
pub const NOT_UNITS: &str = "price cost value revenue amount usd eur gbp margin profit tax discount forecast fcst \
    budget plan target normalized normalised percent pct share avg average min max minimum maximum per return returns \
    returned refund refunded cancelled canceled hand stock inventory available open remaining reorder safety case pack \
    uom measure weight ly prior previous ytd cumulative umsatz preis wert prix precio importe b";
const SPANS: &str =
    "day days week weeks wk wks month months tage tagen wochen monate jours semaines mois dias semanas meses";

static RANKS: LazyLock<HashMap<&str, Vec<(Role, u8)>>> = LazyLock::new(|| {
    let mut ranks: HashMap<&str, Vec<(Role, u8)>> = HashMap::new();
    for (role, rank, names) in NAMES {
        names.split(' ').for_each(|name| ranks.entry(name).or_default().push((*role, *rank)));
    }
    ranks
});

/// The roles that a header can have, each with its rank.
pub fn roles(header: &str) -> Vec<(Role, u8)> {
    if header.len() > 80 {
        return Vec::new();
    }
    let all = words(header);
    let whole = all.concat();
    let known = |name: &str| RANKS.get(name).cloned();
    let unsummed = || ["sumof", "summevon", "sommede", "sumade"].iter().find_map(|sum| known(whole.strip_prefix(sum)?));
    let unbracketed = || {
        let (before, inside) = header.split_once(['(', '['])?;
        let money = inside.contains(['$', '€', '£', '%']) || any_listed("usd eur gbp value", &words(inside));
        known(&key(before)).filter(|roles| !money || roles.iter().all(|(role, _)| *role != Role::Quantity))
    };
    let spanless = || {
        let name: String = all.iter().filter(|word| !listed(SPANS, word) && !listed("in en", word)).cloned().collect();
        known(&name).filter(|roles| roles.iter().all(|(role, _)| matches!(role, Role::LeadTimeDays | Role::ReviewDays)))
    };
    known(&whole).or_else(unsummed).or_else(unbracketed).or_else(spanless).unwrap_or_else(|| by_word(&all))
}

fn by_word(words: &[String]) -> Vec<(Role, u8)> {
    let has = |list| any_listed(list, words);
    let whole = words.concat();
    let role = match () {
        () if words.len() > 5 => return Vec::new(),
        () if whole.contains("leadtime") && !has("demand deviation std variance") => Role::LeadTimeDays,
        () if whole.contains("onhand") && !has("value cost days weeks date") => Role::OnHand,
        () if has("on") && whole.contains("onorder") && !has("value cost date") => Role::OnOrder,
        () if has("qty quantity units menge quantite cantidad") && !has(NOT_UNITS) => Role::Quantity,
        () if has("date datum fecha") && !has("birth due expiry expiration to") => Role::Date,
        () if has("sku") && !has("count") => Role::Item,
        () => return Vec::new(),
    };
    vec![(role, BY_WORD)]
}

/// The days in the span that `text` names, as in "Lead time (weeks)".
pub fn days_in_unit(text: &str) -> Option<f64> {
    let words = words(text);
    let ends = |list: &str| words.iter().any(|word| list.split(' ').any(|unit| word.ends_with(unit)));
    match () {
        () if ends("week weeks wk wks woche wochen semaine semaines semana semanas") || words == ["w"] => Some(7.0),
        () if ends("month months monat monate mois meses") => Some(30.0),
        () if ends("day days tag tage tagen jour jours dia dias") || words == ["d"] => Some(1.0),
        () => None,
    }
}
