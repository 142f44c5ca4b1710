<?xml version="1.0" encoding="UTF-8"?>
<stateManagement>
    <local-provider>
        <id>local-provider</id>
        <class>org.apache.nifi.controller.state.providers.local.WriteAheadLocalStateProvider</class>
        <property name="Directory">repositories/state</property>
    </local-provider>
    <cluster-provider>
        <id>cluster-provider</id>
        <class>org.apache.nifi.controller.state.providers.zookeeper.ZooKeeperStateProvider</class>
        <property name="Connect String">${nifi.zookeeper.connect.string}</property>
    </cluster-provider>
</stateManagement>
