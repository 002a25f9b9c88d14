"""Write the fictional dispatches, their questions and the construction's labels.

Run `python3 make_corpus.py [FOLDER]`. The model-labelled file in gold/ is not this script's work.
"""

import json
import random
import re
import sys
from collections import defaultdict
from pathlib import Path

# In a sentence, {P1} is a person, {O1} an organisation, {L} a city and {N} a number;
# {P1:il|elle} agrees with P1. The first five are leads.
SENTENCES = {
    "ar": {
        "takeover": "اشترت شركة {O1} يوم الاثنين منافستها {O2} التي تتخذ من {L} مقرا لها.",
        "appointment": "{P1:تولى|تولت} {P1} رئاسة شركة {O1} لصناعة الدراجات في {L}.",
        "prize": "{P1:فاز الروائي|فازت الروائية} {P1} يوم الثلاثاء بجائزة أدبية في {L}.",
        "closure": "ستغلق شركة {O1} مصنعها في {L} الذي يعمل فيه {N} عامل.",
        "trial": "أدانت محكمة في {L} {P1} بتهمة الاحتيال على شركة {O1}.",
        "own quote": "{P1:وقال|وقالت} {P1}: «لم أكن أتوقع ذلك».",
        "spokesperson": "{P2:وقال|وقالت} {P2}، {P2:المتحدث|المتحدثة} باسم {O1}: «القرار نهائي».",
        "statement": "وقالت {O1} في بيان: «سنفي بالتزاماتنا».",
        "expert": "{P3:وعلق|وعلقت} {P3} من مكتب {O3}: «لم يتوقع أحد ذلك».",
        "mayor": "{P4:وقال رئيس|وقالت رئيسة} البلدية {P4} {P4:إنه علم|إنها علمت} بالخبر من الصحافة.",
        "source": "وكان موقع {O4} أول من نشر الخبر.",
    },
    "de": {
        "takeover": "{O1} hat am Montag den Konkurrenten {O2} aus {L} übernommen.",
        "appointment": "{P1} übernimmt die Leitung des Fahrradherstellers {O1} in {L}.",
        "prize": "{P1:Der Autor|Die Autorin} {P1} hat am Dienstag in {L} einen Literaturpreis gewonnen.",
        "closure": "{O1} schließt das Werk in {L} mit {N} Beschäftigten.",
        "trial": "Ein Gericht in {L} hat {P1} wegen Betrugs an der Firma {O1} verurteilt.",
        "own quote": "„Damit habe ich nicht gerechnet“, sagte {P1}.",
        "spokesperson": "„Die Entscheidung steht fest“, sagte {P2}, {P2:Sprecher|Sprecherin} von {O1}.",
        "statement": "„Wir halten unsere Zusagen ein“, erklärte {O1} in einer Mitteilung.",
        "expert": "„Das hat niemand kommen sehen“, sagte {P3} vom Büro {O3}.",
        "mayor": (
            "{P4:Bürgermeister|Bürgermeisterin} {P4} sagte, {P4:er|sie} habe es aus der Presse erfahren."
        ),
        "source": "Zuerst hatte das Portal {O4} berichtet.",
    },
    "en": {
        "takeover": "{O1} on Monday bought its rival {O2}, which is based in {L}.",
        "appointment": "{P1} is taking over as head of {O1}, a bicycle maker in {L}.",
        "prize": "The novelist {P1} won a literary prize in {L} on Tuesday.",
        "closure": "{O1} will close its factory in {L}, which employs {N} people.",
        "trial": "A court in {L} has convicted {P1} of defrauding the firm {O1}.",
        "own quote": '"I did not expect this," said {P1}.',
        "spokesperson": '"The decision is final," said {P2}, a {P2:spokesman|spokeswoman} for {O1}.',
        "statement": '"We will keep our commitments," {O1} said in a statement.',
        "expert": '"Nobody saw it coming," said {P3} of the consultancy {O3}.',
        "mayor": "The mayor, {P4}, said that {P4:he|she} had learned of it from the press.",
        "source": "The news was first reported by the website {O4}.",
    },
    "es": {
        "takeover": "{O1} compró el lunes a su rival {O2}, con sede en {L}.",
        "appointment": "{P1} asume la dirección de {O1}, fabricante de bicicletas de {L}.",
        "prize": "{P1:El|La} novelista {P1} ganó el martes un premio literario en {L}.",
        "closure": "{O1} cerrará su fábrica de {L}, que emplea a {N} personas.",
        "trial": "Un tribunal de {L} condenó a {P1} por estafar a la empresa {O1}.",
        "own quote": "«No me lo esperaba», dijo {P1}.",
        "spokesperson": "«La decisión es definitiva», dijo {P2}, portavoz de {O1}.",
        "statement": "«Cumpliremos nuestros compromisos», afirmó {O1} en un comunicado.",
        "expert": "«Nadie lo vio venir», comentó {P3}, de la consultora {O3}.",
        "mayor": "{P4:El alcalde|La alcaldesa}, {P4}, dijo que se enteró por la prensa.",
        "source": "La noticia fue adelantada por el portal {O4}.",
    },
    "fr": {
        "takeover": "{O1} a racheté lundi son concurrent {O2}, installé à {L}.",
        "appointment": "{P1} prend la tête de {O1}, un fabricant de vélos de {L}.",
        "prize": "{P1:Le romancier|La romancière} {P1} a remporté mardi un prix littéraire à {L}.",
        "closure": "{O1} va fermer son usine de {L}, qui emploie {N} personnes.",
        "trial": "Un tribunal de {L} a condamné {P1} pour avoir escroqué la société {O1}.",
        "own quote": "« Je ne m'y attendais pas », a déclaré {P1}.",
        "spokesperson": "« La décision est définitive », a déclaré {P2}, porte-parole de {O1}.",
        "statement": "« Nous tiendrons nos engagements », a affirmé {O1} dans un communiqué.",
        "expert": "« Personne ne l'avait prévu », a commenté {P3}, du cabinet {O3}.",
        "mayor": "{P4:Le|La} maire, {P4}, a dit l'avoir appris par la presse.",
        "source": "L'information a été révélée par le site {O4}.",
    },
    "pt": {
        "takeover": "A {O1} comprou na segunda-feira a rival {O2}, com sede em {L}.",
        "appointment": "{P1} assume a direção da {O1}, fabricante de bicicletas de {L}.",
        "prize": "{P1:O|A} romancista {P1} venceu na terça-feira um prémio literário em {L}.",
        "closure": "A {O1} vai fechar a sua fábrica de {L}, que emprega {N} pessoas.",
        "trial": "Um tribunal de {L} condenou {P1} por burlar a empresa {O1}.",
        "own quote": "«Não estava à espera», disse {P1}.",
        "spokesperson": "«A decisão é definitiva», disse {P2}, porta-voz da {O1}.",
        "statement": "«Vamos cumprir os nossos compromissos», afirmou a {O1} em comunicado.",
        "expert": "«Ninguém o previu», comentou {P3}, da consultora {O3}.",
        "mayor": "{P4:O|A} autarca {P4} disse que soube do caso pela imprensa.",
        "source": "A notícia foi avançada pelo portal {O4}.",
    },
}
# Men's first names, women's first names, surnames and cities.
NAMES = {
    "ar": (
        "سامر كريم نبيل طارق",
        "ليلى هدى سلمى رنا",
        "الورداني الغيطاني السروجي البرقاوي النحاسي",
        "طنجة صفاقس وهران إربد",
    ),
    "de": (
        "Jonas Lutz Arne Veit",
        "Heike Maren Silke Wiebke",
        "Tannwald Birkhoff Ostermoor Rehbrink Falkried",
        "Kassel Bremen Erfurt Ulm",
    ),
    "en": (
        "Owen Miles Colin Hugh",
        "Nora Tessa Irene Paula",
        "Ashgrove Penhollow Dunwick Marlcott Thornby",
        "Leeds Bristol Derby Dundee",
    ),
    "es": (
        "Mateo Ramiro Julián Tomás",
        "Inés Pilar Nuria Elena",
        "Valdeolmo Carrizal Peñalosa Olmedal Riocampo",
        "Burgos Murcia Vigo Gijón",
    ),
    "fr": (
        "Loïc Rémi Gaspard Denis",
        "Maud Solène Agnès Odile",
        "Valcourt Brissaud Montarel Ferrandou Quillevec",
        "Nantes Dijon Limoges Brest",
    ),
    "pt": (
        "Duarte Nuno Vasco Tiago",
        "Leonor Marta Graça Joana",
        "Valverde Carvalhosa Penedal Ribamar Soutelo",
        "Braga Coimbra Viseu Aveiro",
    ),
}
ORGANISATIONS = ("Norvexa", "Tralimo", "Belcora", "Quivano", "Sorvella", "Kadrimo", "Lumvera", "Pirnova")
ARABIC_ORGANISATIONS = ("نورفكسا", "تراليمو", "بلكورا", "كيفانو", "سورفيلا", "كادريمو", "لومفيرا", "بيرنوفا")
# The sentences that can follow each lead with a quote from the inside, and those that can follow any.
INSIDE = {
    "takeover": ("spokesperson", "statement"),
    "appointment": ("own quote", "spokesperson"),
    "prize": ("own quote",),
    "closure": ("spokesperson", "statement"),
    "trial": ("own quote",),
}
OUTSIDE = ("expert", "mayor", "source")
SPEAKERS = {"own quote": "P1", "spokesperson": "P2", "statement": "O1", "expert": "P3"}
TYPES = {"P": "person", "O": "organization", "L": "location"}
SLOT = re.compile(r"\{([POLN]\d?)(?::(.*?)\|(.*?))?\}")

# Of `random`'s methods, only this one gives the same stream in every version of Python.
chance = random.Random(20261227).random


def shuffled(values):
    return sorted(values, key=lambda _: chance())


def cast(language: str) -> tuple[dict[str, str], set[str]]:
    """A name for each slot, and the slots that are women."""
    men, women, surnames, cities = (shuffled(names.split()) for names in NAMES[language])
    organisations = shuffled(ARABIC_ORGANISATIONS if language == "ar" else ORGANISATIONS)
    names, feminine = {"L": cities[0], "N": str(100 * (3 + int(chance() * 6)))}, set()
    for index in range(4):
        person = f"P{index + 1}"
        if chance() < 0.5:
            feminine.add(person)
        names[person] = f"{(women if person in feminine else men)[index]} {surnames[index]}"
        names[f"O{index + 1}"] = organisations[index]
    return names, feminine


def make_dispatch(identifier: str, language: str, lead: str, mistyped: bool) -> tuple[dict, list[dict]]:
    """By construction, main means named in the first sentence, and speaking means quoted directly."""
    outside = shuffled(OUTSIDE)
    plan = [lead, *shuffled([shuffled(INSIDE[lead])[0] if chance() < 0.8 else outside[1], outside[0]])]
    names, feminine = cast(language)
    template = " ".join(SENTENCES[language][name] for name in plan)
    text = SLOT.sub(lambda m: m[2 + (m[1] in feminine)] if m[2] else names[m[1]], template)
    slots = [slot for slot in dict.fromkeys(m[1] for m in SLOT.finditer(template)) if slot != "N"]
    in_lead = {m[1] for m in SLOT.finditer(SENTENCES[language][lead])}
    entities, labels = [], []
    for slot in slots:
        # A planted recognition error: the city is listed as an organisation.
        kind = "organization" if slot == "L" and mistyped else TYPES[slot[0]]
        entities.append({"name": names[slot], "type": kind})
        if kind != "location":
            label = "ner-error" if slot == "L" else "main" if slot in in_lead else "secondary"
            speaking = slot in {SPEAKERS.get(name) for name in plan}
            labels.append({"item": identifier, "name": names[slot], "label": label, "speaking": speaking})
    return {"id": identifier, "language": language, "text": text, "entities": entities}, labels


def make_questions(dispatch: dict) -> list[dict]:
    about = {"depeche": dispatch["id"], "text": dispatch["text"]}
    questions = [{"id": f"{dispatch['id']}-concepts", "question": "concepts", **about}]
    for number, entity in enumerate(dispatch["entities"], 1):
        asked = (
            ("importance", "context")
            if entity["type"] == "location"
            else ("importance", "speaking", "context")
        )
        questions += [
            {"id": f"{dispatch['id']}-e{number}-{question}", "question": question, **entity, **about}
            for question in asked
        ]
    return questions


def main(folder: Path) -> None:
    files = defaultdict(list)
    for language in SENTENCES:
        mistyped = shuffled(range(10))[:2]
        for index, lead in enumerate(shuffled([*INSIDE, *INSIDE])):
            dispatch, labels = make_dispatch(f"{language}-{index + 1:02}", language, lead, index in mistyped)
            files["corpus/depeches"].append(dispatch)
            files["gold/construction"] += labels
            for one in make_questions(dispatch):
                files[f"corpus/questions/{one['question']}"].append(one)
    for name, records in files.items():
        path = folder / f"{name}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = (json.dumps(record, ensure_ascii=False, separators=(",", ":")) for record in records)
        path.write_bytes("".join(f"{line}\n" for line in lines).encode())


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parent))
