<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<gameSystem xmlns="http://www.battlescribe.net/schema/gameSystemSchema" id="hivewar-example" name="Example army data" revision="1" battleScribeVersion="2.03" type="gameSystem">
  <readme>An example for Hive War. Every unit, stat, rule text and price here is invented, and belongs to no published game.</readme>
  <costTypes>
    <costType id="points" name="Point(s)" defaultCostLimit="-1"/>
    <costType id="auxiliary" name="Auxiliary Detachment(s)" defaultCostLimit="-1" hidden="true"/>
    <costType id="apex" name="Apex Detachment(s)" defaultCostLimit="-1" hidden="true"/>
  </costTypes>
  <profileTypes>
    <profileType id="type-profile" name="Profile">
      <characteristicTypes>
        <characteristicType id="type" name="Type"/><characteristicType id="m" name="M"/><characteristicType id="ws" name="WS"/>
        <characteristicType id="bs" name="BS"/><characteristicType id="s" name="S"/><characteristicType id="t" name="T"/>
        <characteristicType id="w" name="W"/><characteristicType id="i" name="I"/><characteristicType id="a" name="A"/>
        <characteristicType id="ld" name="LD"/><characteristicType id="cl" name="CL"/><characteristicType id="wp" name="WP"/>
        <characteristicType id="in" name="IN"/><characteristicType id="sav" name="SAV"/><characteristicType id="inv" name="INV"/>
      </characteristicTypes>
    </profileType>
    <profileType id="type-vehicle" name="Vehicle">
      <characteristicTypes>
        <characteristicType id="v-type" name="Type"/><characteristicType id="v-m" name="M"/><characteristicType id="v-bs" name="BS"/>
        <characteristicType id="v-front" name="Front Armour"/><characteristicType id="v-side" name="Side Armour"/><characteristicType id="v-rear" name="Rear Armour"/>
        <characteristicType id="v-hp" name="HP"/><characteristicType id="v-capacity" name="Transport Capacity"/><characteristicType id="v-access" name="Access Points"/>
      </characteristicTypes>
    </profileType>
    <profileType id="type-ranged-weapon" name="Ranged Weapon">
      <characteristicTypes>
        <characteristicType id="r-r" name="R"/><characteristicType id="r-fp" name="FP"/><characteristicType id="r-rs" name="RS"/>
        <characteristicType id="r-ap" name="AP"/><characteristicType id="r-d" name="D"/><characteristicType id="r-rules" name="Special Rules"/>
        <characteristicType id="r-traits" name="Traits"/>
      </characteristicTypes>
    </profileType>
    <profileType id="type-melee-weapon" name="Melee Weapon">
      <characteristicTypes>
        <characteristicType id="m-im" name="IM"/><characteristicType id="m-am" name="AM"/><characteristicType id="m-sm" name="SM"/>
        <characteristicType id="m-ap" name="AP"/><characteristicType id="m-d" name="D"/><characteristicType id="m-rules" name="Special Rules"/>
        <characteristicType id="m-traits" name="Traits"/>
      </characteristicTypes>
    </profileType>
    <profileType id="type-wargear" name="Wargear"><characteristicTypes><characteristicType id="summary" name="Summary"/></characteristicTypes></profileType>
  </profileTypes>
  <categoryEntries>
    <categoryEntry id="is-allegiance" name="Allegiance"/>
    <categoryEntry id="is-command" name="Command"/>
    <categoryEntry id="is-grants-an-auxiliary" name="Grants an Auxiliary"/>
    <categoryEntry id="is-grants-an-apex" name="Grants an Apex"/>
    <categoryEntry id="is-armour" name="Armour"/>
    <categoryEntry id="is-high-command" name="High Command"/>
    <categoryEntry id="is-prime-command" name="Prime Command"/>
    <categoryEntry id="is-troops" name="Troops"/>
    <categoryEntry id="is-prime-troops" name="Prime Troops"/>
    <categoryEntry id="is-transport" name="Transport"/>
    <categoryEntry id="is-support" name="Support"/>
    <categoryEntry id="is-war-engine" name="War-engine"/>
    <categoryEntry id="is-elites" name="Elites"/>
    <categoryEntry id="is-prime-elites" name="Prime Elites"/>
    <categoryEntry id="is-lord-of-war" name="Lord of War"/>
  </categoryEntries>
  <forceEntries>
    <forceEntry id="crusade" name="Crusade Force Organization Chart" childForcesLabel="Detachments" sortIndex="1">
      <categoryLinks><categoryLink id="crusade-is-allegiance" name="Allegiance" targetId="is-allegiance"/></categoryLinks>
      <constraints>
        <constraint id="crusade-max" type="max" value="1" field="forces" scope="roster" shared="true"/>
        <constraint id="crusade-auxiliary-max" type="max" value="0" field="auxiliary" scope="self" shared="true" includeChildSelections="true" includeChildForces="true"/>
        <constraint id="crusade-apex-max" type="max" value="0" field="apex" scope="self" shared="true" includeChildSelections="true" includeChildForces="true"/>
      </constraints>
      <modifiers>
        <!-- A detachment costs allowance, which starts at nothing and is raised by officers. -->
        <modifier type="increment" field="crusade-auxiliary-max" value="1">
          <repeats><repeat value="1" repeats="1" field="selections" scope="force" childId="is-command" shared="true" includeChildSelections="true" includeChildForces="true"/></repeats>
        </modifier>
        <modifier type="increment" field="crusade-auxiliary-max" value="1">
          <repeats><repeat value="1" repeats="1" field="selections" scope="force" childId="is-grants-an-auxiliary" shared="true" includeChildSelections="true" includeChildForces="true"/></repeats>
        </modifier>
        <modifier type="increment" field="crusade-apex-max" value="1">
          <repeats><repeat value="1" repeats="1" field="selections" scope="force" childId="is-grants-an-apex" shared="true" includeChildSelections="true" includeChildForces="true"/></repeats>
        </modifier>
      </modifiers>
      <forceEntries>
        <forceEntry id="primary" name="Crusade Primary Detachment" sortIndex="1">
          <categoryLinks>
            <categoryLink id="primary-is-high-command" name="High Command" targetId="is-high-command">
              <constraints><constraint id="primary-high-command-max" type="max" value="1" field="selections" scope="parent" shared="true"/></constraints>
            </categoryLink>
            <categoryLink id="primary-is-command" name="Command" targetId="is-command"><constraints><constraint id="primary-command-max" type="max" value="3" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
            <categoryLink id="primary-is-prime-command" name="Prime Command" targetId="is-prime-command">
              <constraints><constraint id="primary-prime-command-max" type="max" value="1" field="selections" scope="parent" shared="true" includeChildSelections="true"/></constraints>
            </categoryLink>
            <categoryLink id="primary-is-troops" name="Troops" targetId="is-troops"><constraints><constraint id="primary-troops-max" type="max" value="4" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
            <categoryLink id="primary-is-prime-troops" name="Prime Troops" targetId="is-prime-troops">
              <constraints><constraint id="primary-prime-troops-max" type="max" value="1" field="selections" scope="parent" shared="true" includeChildSelections="true"/></constraints>
            </categoryLink>
            <categoryLink id="primary-is-transport" name="Transport" targetId="is-transport"><constraints><constraint id="primary-transport-max" type="max" value="4" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
            <!-- Closed until a Prime Unit takes Spare Berth. -->
            <categoryLink id="primary-is-armour" name="Armour" targetId="is-armour" hidden="true">
              <constraints><constraint id="primary-armour-max" type="max" value="0" field="selections" scope="parent" shared="true"/></constraints>
              <modifiers>
                <modifier type="increment" field="primary-armour-max" value="1">
                  <conditions><condition type="atLeast" value="1" field="selections" scope="force" childId="spare-berth" shared="true" includeChildSelections="true"/></conditions>
                </modifier>
                <modifier type="set" field="hidden" value="false"><conditions><condition type="atLeast" value="1" field="selections" scope="force" childId="spare-berth" shared="true" includeChildSelections="true"/></conditions></modifier>
              </modifiers>
            </categoryLink>
          </categoryLinks>
          <constraints>
            <constraint id="primary-min" type="min" value="1" field="forces" scope="parent" shared="true"/>
            <constraint id="primary-max" type="max" value="1" field="forces" scope="parent" shared="true"/>
          </constraints>
        </forceEntry>
        <forceEntry id="aux-armour" name="Auxiliary - Tank Column" sortIndex="2">
          <categoryLinks>
            <categoryLink id="aux-armour-is-armour" name="Armour" targetId="is-armour"><constraints><constraint id="aux-armour-armour-max" type="max" value="2" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
            <categoryLink id="aux-armour-is-transport" name="Transport" targetId="is-transport"><constraints><constraint id="aux-armour-transport-max" type="max" value="2" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
          </categoryLinks>
          <costs><cost name="Auxiliary Detachment(s)" typeId="auxiliary" value="1"/></costs>
        </forceEntry>
        <forceEntry id="aux-support" name="Auxiliary - Gun Line" sortIndex="3">
          <categoryLinks>
            <categoryLink id="aux-support-is-troops" name="Troops" targetId="is-troops"><constraints><constraint id="aux-support-troops-max" type="max" value="2" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
            <categoryLink id="aux-support-is-support" name="Support" targetId="is-support"><constraints><constraint id="aux-support-support-max" type="max" value="2" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
          </categoryLinks>
          <costs><cost name="Auxiliary Detachment(s)" typeId="auxiliary" value="1"/></costs>
        </forceEntry>
        <forceEntry id="aux-walkers" name="Auxiliary - Walker Lance" sortIndex="4">
          <categoryLinks>
            <categoryLink id="aux-walkers-is-war-engine" name="War-engine" targetId="is-war-engine">
              <constraints><constraint id="aux-walkers-war-engine-max" type="max" value="2" field="selections" scope="parent" shared="true"/></constraints>
            </categoryLink>
          </categoryLinks>
          <costs><cost name="Auxiliary Detachment(s)" typeId="auxiliary" value="1"/></costs>
        </forceEntry>
        <forceEntry id="apex-veterans" name="Apex - Veteran Cadre" sortIndex="5">
          <categoryLinks>
            <categoryLink id="apex-veterans-is-elites" name="Elites" targetId="is-elites"><constraints><constraint id="apex-veterans-elites-max" type="max" value="2" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
            <categoryLink id="apex-veterans-is-prime-elites" name="Prime Elites" targetId="is-prime-elites">
              <constraints><constraint id="apex-veterans-prime-elites-max" type="max" value="1" field="selections" scope="parent" shared="true" includeChildSelections="true"/></constraints>
            </categoryLink>
          </categoryLinks>
          <costs><cost name="Apex Detachment(s)" typeId="apex" value="1"/></costs>
        </forceEntry>
      </forceEntries>
    </forceEntry>
    <forceEntry id="allies" name="Allied Detachment and its Auxiliary" childForcesLabel="Detachments" sortIndex="2">
      <constraints>
        <constraint id="allies-auxiliary-max" type="max" value="0" field="auxiliary" scope="self" shared="true" includeChildSelections="true" includeChildForces="true"/>
        <constraint id="allies-points-max" type="max" value="0" field="points" scope="self" shared="true" includeChildSelections="true" includeChildForces="true"/>
      </constraints>
      <modifiers>
        <!-- A detachment costs allowance, which starts at nothing and is raised by officers. -->
        <modifier type="increment" field="allies-auxiliary-max" value="1">
          <repeats><repeat value="1" repeats="1" field="selections" scope="force" childId="is-command" shared="true" includeChildSelections="true" includeChildForces="true"/></repeats>
        </modifier>
        <!-- One point for every 2 of the limit, and no cap while the roster has no limit. -->
        <modifier type="increment" field="allies-points-max" value="1"><repeats><repeat value="2" repeats="1" field="limit::points" scope="roster" childId="any" shared="true"/></repeats></modifier>
        <modifier type="set" field="allies-points-max" value="-1"><conditions><condition type="equalTo" value="-1" field="limit::points" scope="roster" childId="any" shared="true"/></conditions></modifier>
      </modifiers>
      <forceEntries>
        <forceEntry id="allied" name="Allied Detachment">
          <categoryLinks>
            <categoryLink id="allied-is-command" name="Command" targetId="is-command"><constraints><constraint id="allied-command-max" type="max" value="2" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
            <categoryLink id="allied-is-prime-command" name="Prime Command" targetId="is-prime-command">
              <constraints><constraint id="allied-prime-command-max" type="max" value="1" field="selections" scope="parent" shared="true" includeChildSelections="true"/></constraints>
            </categoryLink>
            <categoryLink id="allied-is-troops" name="Troops" targetId="is-troops"><constraints><constraint id="allied-troops-max" type="max" value="4" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
          </categoryLinks>
          <constraints><constraint id="allied-min" type="min" value="1" field="forces" scope="parent" shared="true"/><constraint id="allied-max" type="max" value="1" field="forces" scope="parent" shared="true"/></constraints>
        </forceEntry>
      </forceEntries>
      <forceEntryLinks>
        <forceEntryLink id="allies-aux-armour" name="Auxiliary - Tank Column" type="forceEntry" targetId="aux-armour"/>
        <forceEntryLink id="allies-aux-support" name="Auxiliary - Gun Line" type="forceEntry" targetId="aux-support"/>
        <forceEntryLink id="allies-aux-walkers" name="Auxiliary - Walker Lance" type="forceEntry" targetId="aux-walkers"/>
      </forceEntryLinks>
    </forceEntry>
    <forceEntry id="lord-of-war" name="Lord of War Detachment" sortIndex="3">
      <categoryLinks>
        <categoryLink id="lord-of-war-is-lord-of-war" name="Lord of War" targetId="is-lord-of-war">
          <constraints><constraint id="lord-of-war-lord-of-war-max" type="max" value="2" field="selections" scope="parent" shared="true"/></constraints>
        </categoryLink>
      </categoryLinks>
      <constraints>
        <constraint id="lord-of-war-max" type="max" value="1" field="forces" scope="roster" shared="true"/>
        <constraint id="lord-of-war-points-max" type="max" value="0" field="points" scope="self" shared="true" includeChildSelections="true" includeChildForces="true"/>
      </constraints>
      <modifiers>
        <!-- One point for every 4 of the limit, and no cap while the roster has no limit. -->
        <modifier type="increment" field="lord-of-war-points-max" value="1"><repeats><repeat value="4" repeats="1" field="limit::points" scope="roster" childId="any" shared="true"/></repeats></modifier>
        <modifier type="set" field="lord-of-war-points-max" value="-1"><conditions><condition type="equalTo" value="-1" field="limit::points" scope="roster" childId="any" shared="true"/></conditions></modifier>
      </modifiers>
    </forceEntry>
    <forceEntry id="mortalis" name="Zone Mortalis" childForcesLabel="Detachments" sortIndex="4">
      <categoryLinks><categoryLink id="mortalis-is-allegiance" name="Allegiance" targetId="is-allegiance"/></categoryLinks>
      <constraints>
        <constraint id="mortalis-max" type="max" value="1" field="forces" scope="roster" shared="true"/>
        <constraint id="mortalis-auxiliary-max" type="max" value="0" field="auxiliary" scope="self" shared="true" includeChildSelections="true" includeChildForces="true"/>
      </constraints>
      <modifiers>
        <!-- A detachment costs allowance, which starts at nothing and is raised by officers. -->
        <modifier type="increment" field="mortalis-auxiliary-max" value="1">
          <repeats><repeat value="1" repeats="1" field="selections" scope="force" childId="is-command" shared="true" includeChildSelections="true" includeChildForces="true"/></repeats>
        </modifier>
      </modifiers>
      <forceEntries>
        <forceEntry id="boarding" name="Primary - Zone Mortalis Boarding Party">
          <categoryLinks>
            <categoryLink id="boarding-is-command" name="Command" targetId="is-command"><constraints><constraint id="boarding-command-max" type="max" value="2" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
            <categoryLink id="boarding-is-troops" name="Troops" targetId="is-troops"><constraints><constraint id="boarding-troops-max" type="max" value="3" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
            <categoryLink id="boarding-is-prime-troops" name="Prime Troops" targetId="is-prime-troops">
              <constraints><constraint id="boarding-prime-troops-max" type="max" value="1" field="selections" scope="parent" shared="true" includeChildSelections="true"/></constraints>
            </categoryLink>
            <categoryLink id="boarding-is-elites" name="Elites" targetId="is-elites"><constraints><constraint id="boarding-elites-max" type="max" value="1" field="selections" scope="parent" shared="true"/></constraints></categoryLink>
          </categoryLinks>
          <constraints>
            <constraint id="boarding-min" type="min" value="1" field="forces" scope="parent" shared="true"/>
            <constraint id="boarding-max" type="max" value="1" field="forces" scope="parent" shared="true"/>
          </constraints>
        </forceEntry>
      </forceEntries>
      <forceEntryLinks>
        <forceEntryLink id="mortalis-aux-support" name="Auxiliary - Gun Line" type="forceEntry" targetId="aux-support"/>
        <forceEntryLink id="mortalis-aux-walkers" name="Auxiliary - Walker Lance" type="forceEntry" targetId="aux-walkers"/>
      </forceEntryLinks>
    </forceEntry>
  </forceEntries>
  <entryLinks><entryLink id="take-allegiance" name="Allegiance" type="selectionEntry" targetId="allegiance"/></entryLinks>
  <sharedSelectionEntries>
    <selectionEntry id="allegiance" name="Allegiance" type="upgrade">
      <constraints>
        <constraint id="allegiance-min" type="min" value="1" field="selections" scope="parent" shared="true"/>
        <constraint id="allegiance-max" type="max" value="1" field="selections" scope="parent" shared="true"/>
      </constraints>
      <categoryLinks><categoryLink id="allegiance-is-allegiance" name="Allegiance" targetId="is-allegiance" primary="true"/></categoryLinks>
      <selectionEntryGroups>
        <selectionEntryGroup id="side" name="Allegiance">
          <constraints>
            <constraint id="side-min" type="min" value="1" field="selections" scope="parent" shared="true"/>
            <constraint id="side-max" type="max" value="1" field="selections" scope="parent" shared="true"/>
          </constraints>
          <selectionEntries><selectionEntry id="loyalist" name="Loyalist" type="upgrade"/><selectionEntry id="traitor" name="Traitor" type="upgrade"/></selectionEntries>
        </selectionEntryGroup>
      </selectionEntryGroups>
    </selectionEntry>
    <!-- It fills the Prime slot of its unit's role. -->
    <selectionEntry id="prime-unit" name="Prime Unit" type="upgrade">
      <constraints><constraint id="prime-unit-max" type="max" value="1" field="selections" scope="parent" shared="true"/></constraints>
      <modifiers>
        <modifier type="add" field="category" value="is-prime-command"><conditions><condition type="instanceOf" value="1" field="selections" scope="ancestor" childId="is-command" shared="true"/></conditions></modifier>
        <modifier type="add" field="category" value="is-prime-troops"><conditions><condition type="instanceOf" value="1" field="selections" scope="ancestor" childId="is-troops" shared="true"/></conditions></modifier>
        <modifier type="add" field="category" value="is-prime-elites"><conditions><condition type="instanceOf" value="1" field="selections" scope="ancestor" childId="is-elites" shared="true"/></conditions></modifier>
      </modifiers>
    </selectionEntry>
  </sharedSelectionEntries>
  <sharedSelectionEntryGroups>
    <selectionEntryGroup id="prime-benefits" name="Prime Benefits" defaultSelectionEntryId="drilled">
      <constraints>
        <constraint id="prime-benefits-min" type="min" value="1" field="selections" scope="parent" shared="true"/>
        <constraint id="prime-benefits-max" type="max" value="1" field="selections" scope="parent" shared="true"/>
      </constraints>
      <selectionEntries>
        <selectionEntry id="drilled" name="Drilled" type="upgrade">
          <rules><rule id="rule-drilled" name="Drilled"><description>Example rule. Each model gains 1 Leadership and 1 Cool, up to 10. Its stat line includes this.</description></rule></rules>
        </selectionEntry>
        <selectionEntry id="duellist" name="Duellist" type="upgrade">
          <rules><rule id="rule-duellist" name="Duellist"><description>Example rule. The leader of the unit gains 1 Weapon Skill and 1 Attack. Its stat line includes this.</description></rule></rules>
        </selectionEntry>
        <selectionEntry id="spare-berth" name="Spare Berth" type="upgrade">
          <constraints><constraint id="spare-berth-max" type="max" value="1" field="selections" scope="force" shared="true" includeChildSelections="true"/></constraints>
          <rules><rule id="rule-spare-berth" name="Spare Berth"><description>Example rule. The Crusade Primary Detachment gains one Armour slot.</description></rule></rules>
          <modifiers><modifier type="set" field="hidden" value="true"><conditions><condition type="notInstanceOf" value="1" field="selections" scope="force" childId="primary" shared="true"/></conditions></modifier></modifiers>
        </selectionEntry>
      </selectionEntries>
    </selectionEntryGroup>
    <selectionEntryGroup id="detachment-choice" name="High Command Detachment Choice" defaultSelectionEntryId="one-apex-detachment">
      <constraints>
        <constraint id="detachment-choice-min" type="min" value="1" field="selections" scope="parent" shared="true" automatic="true"/>
        <constraint id="detachment-choice-max" type="max" value="1" field="selections" scope="parent" shared="true" automatic="true"/>
      </constraints>
      <selectionEntries>
        <selectionEntry id="one-apex-detachment" name="One Apex Detachment" type="upgrade"><categoryLinks><categoryLink id="one-apex-is-grants-an-apex" name="Grants an Apex" targetId="is-grants-an-apex"/></categoryLinks></selectionEntry>
        <selectionEntry id="one-auxiliary-detachment" name="One Auxiliary Detachment" type="upgrade">
          <categoryLinks><categoryLink id="one-auxiliary-is-grants-an-auxiliary" name="Grants an Auxiliary" targetId="is-grants-an-auxiliary"/></categoryLinks>
        </selectionEntry>
      </selectionEntries>
    </selectionEntryGroup>
  </sharedSelectionEntryGroups>
  <sharedRules>
    <rule id="rule-line" name="Line (X)"><description>Example rule. The unit adds X to its hold on an objective.</description></rule>
    <rule id="rule-bulky" name="Bulky (X)"><description>Example rule. Each model takes X places in a transport.</description></rule>
    <rule id="rule-scatter" name="Scatter"><description>Example rule. Add 1 to Firepower against a target within half range.</description></rule>
    <rule id="rule-searing" name="Searing"><description>Example rule. A wound roll of 6 adds 1 to Damage.</description></rule>
    <rule id="rule-braced" name="Braced"><description>Example rule. The weapon cannot fire in a turn in which its bearer moved.</description></rule>
    <rule id="rule-unsworn" name="Unsworn"><description>Example rule. The unit never uses the Leadership of another model.</description></rule>
  </sharedRules>
</gameSystem>
