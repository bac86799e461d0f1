"""The keys of BattleScribe's format, with New Recruit's extensions."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LISTS = _words("""
    associations catalogueLinks categoryEntries categoryLinks characteristicTypes characteristics
    conditionGroups conditions constraints costTypes costs entryLinks forceEntries forceEntryLinks
    formatRules infoGroups infoLinks localConditionGroups modifierGroups modifiers profileTypes
    profiles publications repeats rules selectionEntries selectionEntryGroups sharedInfoGroups
    sharedForceEntries sharedProfiles sharedRules sharedSelectionEntries sharedSelectionEntryGroups
""")
TEXTS = _words("$text comment description readme")
VALUES = TEXTS | _words("""
    affects arg authorContact authorName authorUrl automatic battleScribeVersion childForcesLabel
    childId childName collapsible collective defaultAmount defaultCostLimit defaultSelectionEntryId
    defaultValue exportable field flatten gameSystemId gameSystemRevision hidden id import
    importRootEntries includeChildForces includeChildSelections join kind library match max message
    min name negative noindex page percentValue position primary publicationDate publicationId
    publisher publisherUrl repeats replace revision roundUp scope shared shortName skipIfPresent
    sortIndex step subType targetId tracked type typeId typeName value
""")
