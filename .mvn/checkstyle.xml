<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These rules catch what it cannot see. -->
<module name="Checker">
    <module name="FileLength">
        <property name="max" value="600"/>
    </module>
    <module name="TreeWalker">
        <module name="AvoidStarImport"/>
        <module name="EmptyCatchBlock"/>
        <module name="EmptyStatement"/>
        <module name="EqualsHashCode"/>
        <module name="FallThrough"/>
        <module name="IllegalImport"/>
        <module name="LocalVariableName"/>
        <module name="MethodName"/>
        <module name="ModifierOrder"/>
        <module name="NeedBraces"/>
        <module name="OneTopLevelClass"/>
        <module name="PackageName"/>
        <module name="ParameterName"/>
        <module name="SimplifyBooleanExpression"/>
        <module name="SimplifyBooleanReturn"/>
        <module name="StringLiteralEquality"/>
        <module name="TypeName"/>
        <module name="UnusedCatchParameterShouldBeUnnamed"/>
        <module name="UnusedLambdaParameterShouldBeUnnamed"/>
        <module name="UpperEll"/>
    </module>
</module>
